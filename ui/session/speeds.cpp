#include "ui/session/speeds.h"

#include <algorithm>

#include "core/diagnostics/race_timing.h"

namespace framepeak {
namespace {

RaceRow timeAsInARace(const Setup& setup, const DeviceInfo& device, const std::stop_token& stop) {
  const RaceOptions options{.control = {stop}};
  QStringList notes;
  const RacePart part = planRace(setup.cache, setup.settings, options, false, notes).front();
  RaceRow row = timeContestant(*setup.backends, {device}, part.load(), part.settings, options);
  row.work.frames = part.frames.count;
  return row;
}

}  // namespace

Speeds::Speeds(const Analysis& analysis, WholeRun& wholeRun, Quiet& quiet, std::vector<Worker*> others)
    : analysis_(analysis), wholeRun_(wholeRun), quiet_(quiet), others_(std::move(others)) {
  quiet.holdBack(worker_);
  others_.push_back(&wholeRun.worker());
  rest_.setSingleShot(true);
  rest_.setInterval(300);  // Someone who steps through frames or drags a slider rests for less.
  connect(&rest_, &QTimer::timeout, this, &Speeds::timeNextRow);
  for (const Worker* other : others_) connect(other, &Worker::progressChanged, this, &Speeds::follow);
  connect(&worker_, &Worker::progressChanged, this, &Speeds::changed);
  connect(&quiet, &Quiet::ended, this, &Speeds::changed);
  connect(&analysis, &Analysis::settingsChanged, this, &Speeds::follow);
  connect(&analysis, &Analysis::movieChanged, this, [this] {
    worker_.cancel();
    rows_.clear();
    firstRuns_.clear();
    emit changed();
  });
  connect(&wholeRun, &WholeRun::changed, this, [this] {
    if (!wholeRun_.isCurrent()) return;
    const RunReport& run = *wholeRun_.view()->report;
    const Timing& firstRun = firstRuns_.try_emplace(run.device.id, run.timing).first->second;
    const auto isIt = [&](const Row& row) { return row.device.id == run.device.id; };
    if (std::ranges::none_of(rows_, isIt)) rows_.push_back({run.device, firstRun});
    emit changed();
  });
}

bool Speeds::isIdle() const {
  return !quiet_.isOn() && std::ranges::none_of(others_, [](const Worker* other) { return other->progress().busy; });
}

void Speeds::follow() {
  const bool isOtherWork = analysis_.fitted() != settings_;
  if (isOtherWork) {
    if (analysis_.fitted().job != settings_.job) firstRuns_.clear();
    settings_ = analysis_.fitted();
    rows_.clear();
  }
  if (isOtherWork || !isIdle()) {
    rest_.stop();
    worker_.cancel();
  }
  if (isOtherWork || isIdle()) emit changed();
}

void Speeds::fillIn() {
  if (!rest_.isActive() && !worker_.progress().busy) rest_.start();
}

void Speeds::timeNextRow() {
  const auto next = std::ranges::find_if(rows_, [](const Row& row) { return !row.timed && row.problem.isEmpty(); });
  if (next == rows_.end() || !isIdle() || worker_.progress().busy) return;
  worker_.post(
      {}, [this, place = next - rows_.begin(), row = *next, setup = analysis_.setup()](const Worker::Ticket& ticket) {
        Row done = row;
        const auto error = errorFrom([&] { done.timed = timeAsInARace(setup, row.device, ticket.stop()); });
        if (error) done.problem = error->message();
        ticket.reply([this, place, done] { rows_.at(place) = done; });
      });
}

}  // namespace framepeak
