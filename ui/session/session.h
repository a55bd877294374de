#pragma once

#include <array>

#include "core/diagnostics/check.h"
#include "core/diagnostics/race.h"
#include "core/output/export.h"
#include "ui/session/results.h"
#include "ui/session/worker.h"

class QImage;

namespace framepeak {

/// The long work that users can watch and cancel. A task is an export, a race or a check: one runs at a time.
enum class Activity { Opening, WholeMovie, Trace, Task };

/// What is open, how it is analysed and what has been found. It is the only object that talks to workers: every
/// call returns at once, and results arrive through signals. Each kind of work has a worker of its own, so none can
/// hold up a step from frame to frame.
class Session final : public QObject {
  Q_OBJECT

 public:
  explicit Session(Backends backends);
  ~Session() override;

  // The movie. One that fails to open leaves the earlier one in place.
  void open(const QStringList& inputs);
  void select(const Selection& selection);
  /// Null while nothing is open; only the first few frames while isIndexing().
  [[nodiscard]] const std::shared_ptr<const Movie>& movie() const { return movie_; }
  [[nodiscard]] bool isIndexing() const { return movie_ != indexed_; }
  [[nodiscard]] bool hasWholeMovie() const { return movie_ && !isIndexing(); }
  /// The numbered series that the open file belongs to, if any.
  [[nodiscard]] const QStringList& series() const { return series_; }

  /// Lists the devices, then turns to the remembered one or else the preferred one, unless one was picked meanwhile.
  void discoverDevices(const QString& rememberedId = {}, const QString& rememberedName = {});
  void pickDevice(const DeviceInfo& device);
  [[nodiscard]] bool isDiscovering() const { return discovering_; }
  [[nodiscard]] bool wasDevicePicked() const { return devicePicked_; }
  void forgetPickedDevice();
  [[nodiscard]] const DeviceList& devices() const { return devices_; }
  [[nodiscard]] const DeviceInfo& device() const { return device_; }
  [[nodiscard]] const Backends& backends() const { return backends_; }

  /// `settings` must be valid. While `dragging`, more changes are about to follow.
  void setSettings(const Settings& settings, bool dragging = false);
  void setRegion(std::optional<Region> region);
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// The settings with a lag that the open movie is long enough for.
  [[nodiscard]] Settings fittedSettings() const;

  void setFrame(int frame);
  [[nodiscard]] int frame() const { return frame_; }
  [[nodiscard]] int resultFrames() const;
  void fitContrastToFrame();
  void setTracedPixel(std::optional<QPoint> pixel);
  [[nodiscard]] std::optional<QPoint> tracedPixel() const { return tracedPixel_; }
  void runWholeMovie(bool dragging = false);

  // The newest results, which may lag behind the settings; null while there are none.
  [[nodiscard]] std::shared_ptr<const FrameView> frameView() const { return frameView_; }
  [[nodiscard]] const std::shared_ptr<const MovieView>& movieView() const { return movieView_; }
  [[nodiscard]] const std::shared_ptr<const TraceView>& traceView() const { return traceView_; }
  /// Whether movieView() is a finished run with the present settings on the present device.
  [[nodiscard]] bool isWholeMovieCurrent() const;

  // Tasks need canStartTask(), and keep the settings that they start with.
  [[nodiscard]] bool canStartTask() const { return hasWholeMovie() && !task_.progress().busy; }
  void exportFiles(const Outputs& outputs, std::optional<FrameRange> frames, const QString& shownPath);
  void exportFiltered(const QString& path);
  void race(const std::vector<Contestant>& contestants);
  /// The one task that needs no movie.
  void checkDevices();
  [[nodiscard]] bool isRacing() const { return racing_; }

  void save(const QString& path, const QByteArray& bytes);
  void savePicture(const QString& path, const QImage& picture);

  [[nodiscard]] const Progress& progress(Activity activity) const;
  void cancel(Activity activity);

 signals:
  void movieChanged();
  void devicesChanged();
  void devicePicked();
  void settingsChanged();
  void frameChanged();
  void frameViewChanged();
  void movieViewChanged();
  void traceChanged();
  void raceChanged(const framepeak::Race& race);
  void checked(const framepeak::Check& check);
  void progressChanged(framepeak::Activity activity);
  void saved(const QString& path);
  void noted(const QStringList& notes);
  /// With `cpuMayHelp`, an OpenCL device is at fault.
  void failed(const QString& message, bool cpuMayHelp);

 private:
  void adopt(std::shared_ptr<const Movie> movie);
  void useDevice(const DeviceInfo& device);
  void restart();
  void requestPreview();
  void showPreview(std::shared_ptr<FrameView> view);
  void requestTrace();
  void saveFrom(const QString& path, const std::function<QByteArray()>& makeBytes);

  const Backends backends_;
  DeviceList devices_;
  DeviceInfo device_;
  bool discovering_ = false;
  bool devicePicked_ = false;

  std::shared_ptr<const Movie> movie_;
  std::shared_ptr<const Movie> indexed_;  // The last movie that was opened to its end.
  QStringList series_;
  Settings settings_;
  int frame_ = 0;
  int contrastFits_ = 0;
  std::optional<QPoint> tracedPixel_;
  bool resident_ = false;
  bool racing_ = false;

  std::shared_ptr<FrameView> frameView_;
  std::shared_ptr<FrameView> spareView_;  // Nothing shows it any more, so the next preview may take its memory.
  std::shared_ptr<const MovieView> movieView_;
  std::shared_ptr<const TraceView> traceView_;
  ContrastKeeper contrast_;

  // Last, so that their threads end before anything that they use. Each may wait for those above it.
  Worker discovery_{backends_};
  Worker opener_{backends_};
  Worker preview_{backends_};
  Worker whole_{backends_, {.keepResident = true}};
  Worker trace_{backends_};
  Worker saver_{backends_};
  Worker task_{backends_};
  const std::array<Worker*, 4> activities_{&opener_, &whole_, &trace_, &task_};  // In the order of Activity.
};

}  // namespace framepeak
