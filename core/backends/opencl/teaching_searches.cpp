// The variants that exist to be read and raced.
#include <algorithm>
#include <utility>

#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/search.h"

namespace framepeak::opencl {
namespace {

cl::NDRange eachPixel(const Job& job) {
  return cl::NDRange(job.width, job.height, job.pairCount);
}

cl::NDRange alongRow(const Search::Call& call, const std::string& kernel, std::size_t items = 256) {
  return {call.launcher.groupSize(kernel, items), 1, 1};
}

class PlainSearch final : public Search {
 public:
  [[nodiscard]] int pairsAtOnce(const Context& context, FrameShape shape) const override {
    const cl_ulong room = std::min<cl_ulong>(context.info.memoryBytes / 8, 1 << 29);
    return static_cast<int>(std::max<cl_ulong>(room / (shape.pixels() * sizeof(SumBits)), 1));
  }

  void run(const Call& call, Timing& /*timing*/) override {
    const Task& task = call.task;
    scores_.reserve(call.launcher.context().context, task.shape.pixels() * task.job.pairCount * sizeof(SumBits));
    call.launcher.launch("scoreAll", eachPixel(task.job), alongRow(call, "scoreAll"), task.job, task.frames,
                         task.weights, scores_.buffer());
    call.launch("searchPlain", eachPixel(task.job), alongRow(call, "searchPlain"), scores_.buffer());
  }

 private:
  GrowingBuffer scores_;
};

class VectorSearch final : public Search {
 public:
  void run(const Call& call, Timing& /*timing*/) override {
    const Job& job = call.task.job;
    const std::size_t eights = divideUp(job.width, 8);
    call.launch("searchVectors", cl::NDRange(eights, job.height, job.pairCount),
                alongRow(call, "searchVectors", eights > 32 ? 64 : 32));
  }
};

class LocalSearch final : public Search {
 public:
  void run(const Call& call, Timing& /*timing*/) override {
    const std::size_t items = call.launcher.groupSize("searchLocal", 256);
    const std::size_t width = std::min<std::size_t>(items, 32);
    const std::size_t height = items / width;
    const std::size_t rim = std::size_t{2} * call.task.job.radius;
    call.launch("searchLocal", eachPixel(call.task.job), {width, height, 1},
                cl::Local(sizeof(SumBits) * (width + rim) * (height + rim)));
  }
};

class ImageSearch final : public Search {
 public:
  [[nodiscard]] int pairsAtOnce(const Context& context, FrameShape shape) const override {
    std::vector<cl::ImageFormat> formats;
    if (context.device.getInfo<CL_DEVICE_IMAGE_SUPPORT>()) {
      context.context.getSupportedImageFormats(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, &formats);
    }
    const bool hasFormat = std::ranges::any_of(formats, [&](const cl::ImageFormat& format) {
      return format.image_channel_order == CL_R && format.image_channel_data_type == channelType(shape);
    });
    const std::size_t stacked = context.device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>() / shape.height;
    if (!hasFormat || stacked == 0 ||
        std::cmp_greater(shape.width, context.device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>())) {
      throw Error(Text::tr("%1 has no one-channel images of this type and size.").arg(context.info.name),
                  Error::Kind::Usage);
    }
    // One copy takes several frames only if no padding lies between them.
    return frameStride(shape) == shape.pixels() ? static_cast<int>(stacked) : 1;
  }

  void run(const Call& call, Timing& /*timing*/) override {
    const Task& task = call.task;
    const std::array<std::size_t, 3> size{static_cast<std::size_t>(task.job.width),
                                          static_cast<std::size_t>(task.job.height) * task.job.pairCount, 1};
    if (task.shape != shape_ || task.job.pairCount > pairs_) {
      pairs_ = 0;
      for (cl::Image2D& image : images_) {
        image = cl::Image2D(call.launcher.context().context, CL_MEM_READ_ONLY, {CL_R, channelType(task.shape)}, size[0],
                            size[1]);
      }
      shape_ = task.shape;
      pairs_ = task.job.pairCount;
    }
    for (const int side : {0, 1}) {
      const std::size_t start = slotBytes(task.shape) * (task.job.firstSlot + side * task.job.partner);
      call.launcher.queue().enqueueCopyBufferToImage(task.frames, images_[side], start, {}, size, nullptr,
                                                     call.launcher.timed(&Timing::kernel));
    }
    call.launch("searchImages", eachPixel(task.job), alongRow(call, "searchImages"), images_[0], images_[1]);
  }

 private:
  static cl_channel_type channelType(FrameShape shape) {
    constexpr std::array<cl_channel_type, 4> kTypes{CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_SIGNED_INT16, CL_FLOAT};
    return kTypes[static_cast<int>(shape.type)];
  }

  std::array<cl::Image2D, 2> images_;
  FrameShape shape_;
  int pairs_ = 0;
};

}  // namespace

std::unique_ptr<Search> plainSearch() {
  return std::make_unique<PlainSearch>();
}

std::unique_ptr<Search> vectorSearch() {
  return std::make_unique<VectorSearch>();
}

std::unique_ptr<Search> localSearch() {
  return std::make_unique<LocalSearch>();
}

std::unique_ptr<Search> imageSearch() {
  return std::make_unique<ImageSearch>();
}

}  // namespace framepeak::opencl
