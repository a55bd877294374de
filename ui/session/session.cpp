// The session's inputs: the movie, the device, the settings and the frame.
#include "ui/session/session.h"

#include <algorithm>

#include "core/engine/device_choice.h"

namespace framepeak {

Session::Session(Backends backends)
    : backends_(std::move(backends)), devices_{{backends_.builtInCpu}}, device_(backends_.builtInCpu) {
  for (Worker* worker : {&discovery_, &opener_, &preview_, &whole_, &trace_, &saver_, &task_}) {
    connect(worker, &Worker::failed, this, [this](const Error& error) {
      const bool blamesDevice = error.kind() == Error::Kind::Device || error.kind() == Error::Kind::OutOfMemory;
      emit failed(error.message(), blamesDevice && device_.isOpenCl());
    });
  }
  for (const Activity activity : {Activity::Opening, Activity::WholeMovie, Activity::Trace, Activity::Task}) {
    connect(activities_.at(static_cast<int>(activity)), &Worker::progressChanged, this, [this, activity] {
      if (activity == Activity::Task && racing_ && !task_.progress().busy) {
        racing_ = false;
        if (!isWholeMovieCurrent()) runWholeMovie();
        requestTrace();
      }
      emit progressChanged(activity);
    });
  }
  connect(&opener_, &Worker::progressChanged, this, [this] {
    if (!opener_.progress().busy && isIndexing()) adopt(indexed_);  // It failed or was cancelled half way.
  });
  connect(&discovery_, &Worker::progressChanged, this, [this] {
    discovering_ = discovery_.progress().busy;
    emit devicesChanged();
  });
}

Session::~Session() {
  // All are told first, so that they wind down side by side.
  for (Worker* worker : {&discovery_, &opener_, &preview_, &whole_, &trace_, &task_}) {
    worker->disconnect(this);
    worker->cancel();
  }
  saver_.waitUntilIdle({});  // What a user has saved must reach the disk.
}

void Session::open(const QStringList& inputs) {
  opener_.cancel();
  opener_.post(tr("Opening"), [this, inputs](const Worker::Job& job) {
    if (const auto start = openMovieStart(inputs)) job.deliver([this, start] { adopt(start); });
    const auto whole = openMovie(inputs, {}, job.stop());
    QStringList series = inputs.size() == 1 && whole->info().files.size() == 1
                             ? numberedSeriesOf(whole->info().files.front())
                             : QStringList();
    job.deliver([this, whole, series] {
      indexed_ = whole;
      series_ = series;
      adopt(whole);
    });
  });
}

void Session::select(const Selection& selection) {
  if (!hasWholeMovie()) return;
  opener_.cancel();
  opener_.post(tr("Opening"), [this, from = movie_, selection](const Worker::Job& job) {
    job.deliver([this, selected = from->select(selection)] {
      indexed_ = selected;
      adopt(selected);
    });
  });
}

void Session::adopt(std::shared_ptr<const Movie> movie) {
  const bool sameInput =
      movie && movie_ && movie->info().inputs == movie_->info().inputs && movie->shape() == movie_->shape();
  movie_ = std::move(movie);
  if (!sameInput) {
    frame_ = 0;
    settings_.region.reset();
    tracedPixel_.reset();
    frameView_.reset();
    spareView_.reset();
  }
  frame_ = std::clamp(frame_, 0, std::max(0, resultFrames() - 1));
  movieView_.reset();
  traceView_.reset();
  restart();
  emit movieChanged();
  emit settingsChanged();
  emit frameChanged();
  emit frameViewChanged();
  emit movieViewChanged();
  emit traceChanged();
}

void Session::discoverDevices(const QString& rememberedId, const QString& rememberedName) {
  discovery_.post({}, [=, this](const Worker::Job& job) {
    job.deliver([=, this, list = backends_.discover(job.stop())] {
      devices_ = list;
      if (devicePicked_) return;
      // An id alone could name another card after a driver was added.
      const auto remembered = std::find_if(list.devices.begin(), list.devices.end(), [&](const DeviceInfo& each) {
        return each.usable() && each.id == rememberedId && each.name == rememberedName;
      });
      devicePicked_ = remembered != list.devices.end();
      useDevice(devicePicked_ ? *remembered : preferredDevice(list));
    });
  });
}

void Session::pickDevice(const DeviceInfo& device) {
  devicePicked_ = true;
  useDevice(device);
  emit devicePicked();
}

void Session::forgetPickedDevice() {
  devicePicked_ = false;
  useDevice(preferredDevice(devices_));
}

void Session::useDevice(const DeviceInfo& device) {
  if (device.id == device_.id) return;
  device_ = device;
  restart();
  emit devicesChanged();
}

/// Drops all work on the earlier movie or device.
void Session::restart() {
  resident_ = false;
  preview_.cancel();
  whole_.cancel();
  requestPreview();
  runWholeMovie();
}

void Session::setSettings(const Settings& settings, bool dragging) {
  if (settings == settings_) return;
  settings_ = settings;
  frame_ = std::clamp(frame_, 0, std::max(0, resultFrames() - 1));
  requestPreview();
  runWholeMovie(dragging);
  emit settingsChanged();
  emit frameChanged();
}

void Session::setRegion(std::optional<Region> region) {
  Settings changed = settings_;
  changed.region = region;
  setSettings(changed);
}

Settings Session::fittedSettings() const {
  Settings fitted = settings_;
  if (movie_) fitted.lag = std::min(fitted.lag, movie_->frameCount() - 1);
  return fitted;
}

int Session::resultFrames() const {
  return movie_ ? movie_->frameCount() - std::min(settings_.lag, movie_->frameCount() - 1) : 0;
}

void Session::setFrame(int frame) {
  frame = std::clamp(frame, 0, std::max(0, resultFrames() - 1));
  if (frame == frame_) return;
  frame_ = frame;
  requestPreview();
  emit frameChanged();
}

const Progress& Session::progress(Activity activity) const {
  return activities_.at(static_cast<int>(activity))->progress();
}

void Session::cancel(Activity activity) {
  activities_.at(static_cast<int>(activity))->cancel();
  if (activity == Activity::Trace && !traceView_) setTracedPixel({});
}

}  // namespace framepeak
