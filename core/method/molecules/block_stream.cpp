#include "core/method/molecules/block_stream.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/method/molecules/rows.h"
#include "core/method/molecules/steadying.h"

namespace framepeak {
namespace {

/// No two events are alike in all of this, so the order never depends on which was found first.
bool comesBefore(const Event& a, const Event& b) {
  const auto keyOf = [](const Event& e) {
    return std::tuple(e.frame, static_cast<int>(e.y), static_cast<int>(e.x), e.y, e.x, e.intensity, e.rises);
  };
  return keyOf(a) < keyOf(b);
}

}  // namespace

BlockStream::BlockStream(const FrameSource& movie, const Calibration& calibration, Explainer& explainer, Plan plan)
    : movie_(movie),
      calibration_(calibration),
      explainer_(explainer),
      plan_(std::move(plan)),
      method_(calibration.methodFor(plan_.tiles.front().area)),
      room_(explainer.roomFor(method_)) {}

Block BlockStream::next(Timing& timing) {
  Block block = nextPart(timing);
  for (std::size_t tile = 1; tile < plan_.tiles.size(); ++tile) {
    const Block part = nextPart(timing);
    const auto added = block.events.insert(block.events.end(), part.events.begin(), part.events.end());
    std::inplace_merge(block.events.begin(), added, block.events.end(), comesBefore);
    block.faults.add(part.faults, {0, movie_.frameCount()});
  }
  return block;
}

Block BlockStream::nextPart(Timing& timing) {
  while (parts_.empty()) {
    try {
      while (std::ssize(batches_) < room_.batches && started_ < std::ssize(plan_.blocks) * std::ssize(plan_.tiles)) {
        startBatch(timing);
      }
      Harvest harvest = batches_.front().get();
      batches_.pop_front();
      timing += harvest.timing;
      std::ranges::move(harvest.parts, std::back_inserter(parts_));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::OutOfMemory || room_.boxes * room_.batches == 1) throw;
      room_ = {std::max(room_.boxes / 2, 1), 1};
      batches_.clear();
      cut_.clear();
      footage_.reset();
      started_ = given_;
    }
  }
  Block part = std::move(parts_.front());
  parts_.pop_front();
  ++given_;
  return part;
}

void BlockStream::startBatch(Timing& timing) {
  const std::int64_t first = started_;
  const auto count =
      static_cast<int>(std::min<std::int64_t>(room_.boxes, std::ssize(plan_.blocks) * std::ssize(plan_.tiles) - first));
  std::unique_ptr<BoxBatch> batch = explainer_.newBatch(method_, count);
  std::vector<MovieBox> boxes;
  for (; started_ < first + count; ++started_) {
    throwIfCancelled(plan_.stop);
    if (cut_.empty()) cutBoxes(timing);
    MovieBox& box = boxes.emplace_back(std::move(cut_.front()));
    cut_.pop_front();
    batch->add(box, timing);
    box.pixels.clear();  // So that the footage can read the next frames into the same memory.
  }
  auto explain = [this, first, batch = std::move(batch), boxes = std::move(boxes)]() mutable {
    Harvest harvest;
    const std::vector<lives::FinishedLife> found = std::exchange(batch, nullptr)->explain(plan_.stop, harvest.timing);
    const StageTimer makingRows(harvest.timing.fit);
    std::vector<std::vector<lives::FinishedLife>> byBox(boxes.size());
    for (const lives::FinishedLife& life : found) byBox[life.box].push_back(life);
    for (int i = 0; i < std::ssize(boxes); ++i) harvest.parts.push_back(partOf(first + i, boxes[i], byBox[i]));
    return harvest;
  };
  batches_.push_back(std::async(room_.batches > 1 ? std::launch::async : std::launch::deferred, std::move(explain)));
}

/// Cuts as many boxes of one block as the budget has frames for. Usually that is all, and each frame is read once.
void BlockStream::cutBoxes(Timing& timing) {
  const std::uint64_t room = plan_.memoryBudget * 2 / 3 / lives::BOX_FRAMES / movie_.shape().sampleBytes();
  Region area = tileOf(started_).area;
  int count = 1;
  for (; (started_ + count) % std::ssize(plan_.tiles) != 0; ++count) {
    const Region wider = united(area, tileOf(started_ + count).area);
    if (std::uint64_t{1} * wider.width * wider.height > room && movie_.inMemory().empty()) break;
    area = wider;
  }
  const FrameRange frames = framesOfBlock(blockOf(started_));
  {
    const StageTimer reading(timing.read);
    if (!footage_ || footage_->area() != area) footage_.emplace(movie_, area);
    footage_->slideTo(frames);
  }
  const StageTimer steadying(timing.fit);
  std::vector<std::optional<MovieBox>> boxes(count);
  parallelFor(count, [&](int i) {
    steady(boxes[i].emplace(*footage_, tileOf(started_ + i).area, frames, calibration_.camera), calibration_.camera);
  });
  for (std::optional<MovieBox>& box : boxes) cut_.push_back(std::move(*box));
}

Block BlockStream::partOf(std::int64_t number, const MovieBox& box, std::span<const lives::FinishedLife> found) const {
  FrameRange own{blockOf(number) * kBlockFrames, kBlockFrames};
  Block part;
  for (const lives::FinishedLife& life : found) addEventsOf(life, box, calibration_, part.events);
  std::erase_if(part.events, [&](const Event& event) {
    return event.frame < own.first || event.frame >= own.end() ||
           !tileOf(number).own.contains(static_cast<int>(event.x), static_cast<int>(event.y));
  });
  std::ranges::sort(part.events, comesBefore);
  if (own.end() == movie_.frameCount() - 1) ++own.count;  // The last frame has no result, and so no block, of its own.
  part.faults.add(box.faults, own);
  return part;
}

}  // namespace framepeak
