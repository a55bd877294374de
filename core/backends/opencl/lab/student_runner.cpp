#include "core/backends/opencl/lab/student_runner.h"

#include <algorithm>

#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/kernel_source.h"
#include "core/backends/opencl/lab/guarded_buffer.h"
#include "core/backends/opencl/lab/student_program.h"

namespace framepeak::opencl {
namespace {

constexpr std::size_t kMarksPerItem = 16;  // As in collect.cl.
constexpr std::size_t kTrialPixels = 1 << 20;
constexpr double kLongestLaunchMs = 200;  // Windows resets a GPU that is busy for 2 s.

/// Several frames as one tall one, so that they are uploaded with no padding between them.
class JoinedFrames final : public FrameSource {
 public:
  JoinedFrames(const FrameSource& movie, FrameRange frames)
      : shape_{movie.shape().width, movie.shape().height * frames.count},
        bytes_(movie.inMemory().subspan(movie.shape().bytes() * frames.first, shape_.bytes())) {}

  [[nodiscard]] FrameShape shape() const override { return shape_; }
  [[nodiscard]] int frameCount() const override { return 1; }
  void read(int /*index*/, std::span<std::byte> destination) const override {
    std::ranges::copy(bytes_, destination.begin());
  }
  [[nodiscard]] std::span<const std::byte> inMemory() const override { return bytes_; }

 private:
  FrameShape shape_;
  std::span<const std::byte> bytes_;
};

class Runner final : public StudentRunner {
 public:
  Runner(const DeviceInfo& device, const QString& name, const QString& text, int groupSize)
      : context_(device), name_(name), program_(context_, queue_, name, text, groupSize) {
    const cl::Program collecting(context_.context, kernelSource({"lab/collect.cl"}));
    collecting.build();
    collect_ = cl::Kernel(collecting, "collect");
  }

  void open(const FrameSource& movie, int threshold) override {
    movie_ = &movie;
    threshold_ = threshold;
    const std::size_t pixels = movie.shape().pixels();
    const int pairs = movie.frameCount() - 1;
    const std::uint64_t mostPixels = context_.info.type == DeviceType::DiscreteGpu ? 1 << 28 : 1 << 24;
    double perLaunch =
        static_cast<double>(std::min(context_.largestBuffer / 8, mostPixels)) / static_cast<double>(pixels);
    // Nothing is known of this kernel's speed, so a GPU first tries a small piece.
    if (const int few = static_cast<int>(divideUp(kTrialPixels, pixels)); !context_.isCpu() && few < pairs) {
      guard([&] { allocate(few, few); });
      perLaunch = std::min(perLaunch, few * kLongestLaunchMs / std::max(run(true).kernel, 1e-3));
    }
    guard([&] { allocate(pairs, std::clamp(static_cast<int>(perLaunch), 1, pairs)); });
  }

  Timing run(bool uploads) override {
    Timing timing;
    guard([&] {
      do {
        list_.reserve(context_.context, (room_ + 1) * sizeof(cl_uint));
        timing = {};
      } while (!runOnce(uploads, timing));
    });
    return timing;
  }

  [[nodiscard]] std::span<const std::uint32_t> marks() const override { return found_; }

  [[nodiscard]] bool wroteOutside() override {
    bool isOverrun = false;
    const std::size_t places = movie_->shape().pixels() * launches_.front().pairs.count;
    guard([&] {
      isOverrun = scratch_->wasOverrun(queue_, places * sizeof(cl_int)) ||
                  marks_->wasOverrun(queue_, roundUp(places, kMarksPerItem));
    });
    return isOverrun;
  }

 private:
  /// The pairs of one launch, with their frames.
  struct Launch {
    FrameRange pairs;
    GuardedBuffer frames;
  };

  void guard(const std::function<void()>& work) const {
    try {
      work();
    } catch (const cl::Error& error) {
      throw Error(Text::tr("%1 failed on %2 (%3, OpenCL error %4). Most often the kernel reads or writes outside a "
                           "buffer, or it needs more memory than there is.")
                      .arg(name_, context_.info.name, error.what(), QString::number(error.err())));
    }
  }

  void allocate(int pairs, int perLaunch) {
    const FrameShape shape = movie_->shape();
    launches_.clear();
    for (int first = 0; first < pairs; first += perLaunch) {
      const int count = std::min(perLaunch, pairs - first);
      launches_.push_back({{first, count}, GuardedBuffer(queue_, shape.bytes() * (count + 1))});
    }
    const std::size_t places = shape.pixels() * perLaunch;
    scratch_ = std::make_unique<GuardedBuffer>(queue_, places * sizeof(cl_int));
    marks_ = std::make_unique<GuardedBuffer>(queue_, places);
    queue_.enqueueFillBuffer(marks_->inside(), cl_uint{0}, 0, roundUp(places, kMarksPerItem));
    queue_.finish();
  }

  /// Returns false if the list had too little room, which it then makes.
  bool runOnce(bool uploads, Timing& timing) {
    const Stopwatch clock;
    std::vector<TimedCommand> kernels;
    queue_.enqueueFillBuffer(list_.buffer(), cl_uint{0}, 0, sizeof(cl_uint));
    for (const Launch& launch : launches_) {
      if (uploads) {
        const JoinedFrames frames(*movie_, {launch.pairs.first, launch.pairs.count + 1});
        for (const TimedCommand& copy : uploader_.upload(frames, {0, 1}, launch.frames.inside(), 0, timing)) {
          timing.upload += copy.milliseconds();
        }
      }
      program_.launch(queue_,
                      {launch.frames.inside(), scratch_->inside(), marks_->inside(), movie_->shape(),
                       launch.pairs.count, threshold_},
                      kernels);
      collect(launch.pairs, kernels.emplace_back());
      queue_.flush();
    }
    const std::size_t count = download(0, 1, timing).front();
    if (count > room_) {
      room_ = count;
      return false;
    }
    found_ = count > 0 ? download(1, count, timing) : std::span<cl_uint>();
    timing.total = clock.milliseconds();
    for (const TimedCommand& kernel : kernels) timing.kernel += kernel.milliseconds();
    return true;
  }

  void collect(FrameRange pairs, TimedCommand& command) {
    const std::size_t pixels = movie_->shape().pixels();
    const std::size_t items = divideUp(pixels * pairs.count, kMarksPerItem);
    const std::size_t group =
        std::min<std::size_t>(256, collect_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(context_.device));
    collect_.setArg(0, marks_->inside());
    collect_.setArg(1, static_cast<cl_uint>(items));
    collect_.setArg(2, static_cast<cl_uint>(pixels * pairs.first));
    collect_.setArg(3, list_.buffer());
    collect_.setArg(4, static_cast<cl_uint>(room_));
    queue_.enqueueNDRangeKernel(collect_, cl::NullRange, roundUp(items, group), group, nullptr,
                                CommandTimer(command, context_.info.hasTimers));
  }

  std::span<cl_uint> download(std::size_t first, std::size_t count, Timing& timing) {
    const std::span<cl_uint> items = downloaded_.reserve<cl_uint>(count);
    TimedCommand copy;
    queue_.enqueueReadBuffer(list_.buffer(), CL_TRUE, first * sizeof(cl_uint), items.size_bytes(), items.data(),
                             nullptr, CommandTimer(copy, context_.info.hasTimers));
    timing.download += copy.milliseconds();
    return items;
  }

  Context context_;
  QString name_;
  cl::CommandQueue queue_ = context_.newQueue();
  StudentProgram program_;
  cl::Kernel collect_;
  Uploader uploader_{context_};

  const FrameSource* movie_ = nullptr;
  int threshold_ = 0;
  std::vector<Launch> launches_;
  std::unique_ptr<GuardedBuffer> scratch_;
  std::unique_ptr<GuardedBuffer> marks_;
  GrowingBuffer list_;
  std::size_t room_ = 1 << 20;
  PinnedMemory downloaded_{queue_};
  std::span<const std::uint32_t> found_;
};

}  // namespace

std::unique_ptr<StudentRunner> StudentRunner::create(const DeviceInfo& device, const QString& name, const QString& text,
                                                     int groupSize) {
  try {
    return std::make_unique<Runner>(device, name, text, groupSize);
  } catch (const cl::Error& error) {
    throw errorFor(error, device.name);
  }
}

}  // namespace framepeak::opencl
