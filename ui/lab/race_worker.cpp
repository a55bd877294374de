#include "ui/lab/race_worker.h"

#include "ui/session/session.h"

namespace framepeak {

RaceWorker::RaceWorker(Session& session) : session_(session) {
  connect(&worker_, &Worker::progressChanged, this, [this] { session_.quiet.set(owner_ && worker_.progress().busy); });
}

void RaceWorker::start(const QObject* owner, RaceRequest request, const Receiver& receive) {
  worker_.cancel();
  owner_ = owner;
  session_.quiet.set(true);
  worker_.post(tr("Racing"), [this, receive, request = std::move(request)](const Worker::Ticket& ticket) {
    session_.quiet.waitUntilIdle(ticket.stop());
    if (!runner_) runner_ = std::make_unique<RaceRunner>(session_.devices.backends());
    Race race;
    RaceOptions options = request.options;
    options.control = ticket.control();
    options.movieName = request.movie->info().name;
    options.onRow = [&](const Race& soFar) {
      race = soFar;
      ticket.reply([receive, soFar] { receive(soFar, false); });
    };
    const auto error =
        errorFrom([&] { race = runner_->run(request.contestants, request.movie, request.settings, options); });
    if (error) race.notes << error->message();
    ticket.reply([receive, race] { receive(race, true); });
  });
}

void RaceWorker::release(const QObject* owner) {
  if (owner != owner_) return;
  owner_ = nullptr;
  worker_.cancel();
  worker_.post({}, [this](const Worker::Ticket& /*ticket*/) { runner_.reset(); });
}

}  // namespace framepeak
