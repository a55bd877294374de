#include "core/backends/opencl/frame_images.h"

#include <algorithm>
#include <utility>

#include "core/backends/opencl/device_store.h"

namespace framepeak::opencl {
namespace {

cl_channel_type channelType(FrameShape shape) {
  constexpr std::array<cl_channel_type, 4> kTypes{CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_SIGNED_INT16, CL_FLOAT};
  return kTypes[static_cast<int>(shape.type)];
}

}  // namespace

int FrameImages::pairsAtOnce(const Context& context, FrameShape shape) {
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

void FrameImages::copyFrom(Launcher& launcher, const KernelInputs& inputs) {
  const Params& params = inputs.params;
  const std::array<std::size_t, 3> size{static_cast<std::size_t>(params.width),
                                        static_cast<std::size_t>(params.height) * params.pairCount, 1};
  if (inputs.shape != shape_ || params.pairCount > pairs_) {
    pairs_ = 0;
    for (cl::Image2D& image : images_) {
      image = cl::Image2D(launcher.context().context, CL_MEM_READ_ONLY, {CL_R, channelType(inputs.shape)}, size[0],
                          size[1]);
    }
    shape_ = inputs.shape;
    pairs_ = params.pairCount;
  }
  for (const int side : {0, 1}) {
    const std::size_t start = slotBytes(inputs.shape) * (params.firstSlot + side * params.partner);
    launcher.queue().enqueueCopyBufferToImage(inputs.frames, images_[side], start, {}, size, nullptr,
                                              launcher.timed(&Timing::kernel));
  }
}

}  // namespace framepeak::opencl
