#include "core/output/batch/batch_movie.h"

#include <QDir>

#include "core/input/folders.h"
#include "core/input/own_exports.h"
#include "core/output/export_record.h"
#include "core/output/figures/figure_export.h"

namespace framepeak {
namespace {

FrameRange framesOf(const Movie& movie, const BatchOrder& order) {
  const int all = planRun(movie, order.settings, std::nullopt).frames.count;
  const int first = order.firstFrame.value_or(0);
  return planRun(movie, order.settings, FrameRange{first, std::min(order.lastFrame.value_or(all), all - 1) + 1 - first})
      .frames;
}

}  // namespace

BatchMovie::BatchMovie(const BatchOrder& order, const BatchRow& row, const std::stop_token& stop)
    : order_(order),
      name_(row.movie),
      source_(sourceOf(row)),
      folder_(order.folder + '/' + row.folder),
      movie_(openMovie(row.inputs, order.selection, stop)),
      frames_(framesOf(*movie_, order)) {
  QJsonObject ingredients = runRecord(movie_->info(), {.settings = order.settings, .frames = frames_},
                                      order.outputs.calibration, order.outputs.keep);
  // The gain enters only the recipes of the outputs that use it, unless it says what a filter means.
  if (order.outputs.keep.bounds.empty()) ingredients.remove("gain");
  // The same files may be named in another way next time, such as from another folder.
  ingredients["inputs"] = movie_->info().files.isEmpty() ? row.movie : stampOfInputs(movie_->info().files);
  ingredients.remove("input_count");
  recipe_ = recipeOf(ingredients);
  findWhatIsDue();
}

void BatchMovie::findWhatIsDue() {
  record_ = BatchRecord::load(folder_);
  due_ = order_.outputs;
  if (record_.recipe != recipe_) {
    // The counts are those of another run. Whatever is left of these settings from before that is made again, too.
    record_.row = {};
    for (BatchRecord::Entry& entry : record_.outputs) entry.stamp.clear();
  }

  for (const OutputKind* kind : kindsOf(order_.outputs)) {
    if (isCurrent(due_.paths[kind->flag], recipeFor(*kind))) due_.paths.remove(kind->flag);
  }
  isFigureDue_ = !order_.figureName.isEmpty() && !isCurrent(order_.figureName, figureRecipe());
}

QString BatchMovie::recipeFor(const OutputKind& kind) const {
  return recipe_ + '-' +
         recipeOf({{"output", kind.flag},
                   {"zoom", kind.usesZoom ? order_.outputs.zoom : 1},
                   {"gain", kind.usesGain ? numberOrNull(unitsOf(movie_->info(), order_.outputs.calibration).gain)
                                          : QJsonValue()}});
}

QString BatchMovie::figureRecipe() const {
  return recipe_ + '-' + recipeOf(order_.figure.toJson());
}

bool BatchMovie::isCurrent(const QString& name, const QString& recipe) const {
  const BatchRecord::Entry entry = record_.outputs.value(name);
  return entry.recipe == recipe && !entry.stamp.isEmpty() && entry.stamp == stampOfOutput(pathOf(name));
}

void BatchMovie::update(Engine& engine, const RunControl& control) {
  if (!QDir().mkpath(folder_)) throw writeError(folder_, Text::tr("the folder cannot be made"));
  findWhatIsDue();  // Another batch may have been here meanwhile.
  const bool isNewHere = !record_.isOf(*movie_);
  if (isNewHere) setEarlierResultsAside();
  if (record_.digestedFrames != movie_->frameCount()) record_.identify(*movie_);
  record_.recipe = recipe_;
  record_.source = source_;
  record_.row.movie = name_;
  record_.method = methodOf(order_);
  if (isNewHere) record_.save(folder_);  // So that what a killed batch leaves is known to be this movie's.
  const std::optional<Error> error = errorFrom([&] {
    if (!due_.paths.isEmpty()) exportData(engine, control);
    if (isFigureDue_) exportFigure(engine, control);
  });
  const bool isCancelled = error && error->kind() == Error::Kind::Cancelled;
  record_.row.error = error && !isCancelled ? error->message() : QString();
  record_.save(folder_);
  if (isCancelled) throw Error(*error);
}

void BatchMovie::setEarlierResultsAside() {
  // Without a record that can be read, whatever has the name of an output is somebody's result.
  QStringList names = record_.outputs.keys() + order_.outputs.paths.values() << order_.figureName;
  names.removeDuplicates();
  QStringList files;
  for (const QString& name : std::as_const(names)) {
    if (!name.isEmpty() && name == nameOf(name)) files << filesOfOutput(pathOf(name));
  }
  // The folder may also be one of raw data, which stays where it is.
  files.removeIf([&](const QString& file) { return isTiffPath(file) && originsOf({file}).front() != Origin::Result; });
  record_ = {};
  due_ = order_.outputs;
  isFigureDue_ = !order_.figureName.isEmpty();
  if (files.isEmpty()) return;

  QString aside = "earlier-1";
  for (int number = 2; QFileInfo::exists(pathOf(aside)); ++number) aside = "earlier-" + QString::number(number);
  if (!QDir().mkdir(pathOf(aside))) throw writeError(pathOf(aside), Text::tr("the folder cannot be made"));
  for (const QString& file : std::as_const(files)) moveFile(file, pathOf(aside + '/' + nameOf(file)), file);
  record_.row.notes
      << Text::tr("The results that were here may be of another movie, so they are kept in \"%1\".").arg(aside);
}

void BatchMovie::exportData(Engine& engine, const RunControl& control) {
  Outputs placed = due_;
  for (QString& path : placed.paths) path = pathOf(path);
  Answers answers = record_.row.answers;
  placed.takeAnswers = [&](const Answers& found) { answers = found; };
  const RunReport report = exportRun(engine, movie_, order_.settings, frames_, placed, control);

  for (const OutputKind* kind : kindsOf(due_)) {
    record_.outputs[due_.paths[kind->flag]] = {recipeFor(*kind), stampOfOutput(placed.paths[kind->flag])};
  }
  due_.paths.clear();
  record_.row.answers = answers;
  record_.row.frames = report.frames.count;
  if (!report.settings.findsMolecules()) record_.row.maxima = static_cast<qint64>(report.maxima);
  if (report.events) record_.row.events = static_cast<qint64>(report.events->count);
  record_.row.notes << report.notes;
  record_.row.notes.removeDuplicates();
}

void BatchMovie::exportFigure(Engine& engine, const RunControl& control) {
  const QString path = pathOf(order_.figureName);
  exportFigures(engine,
                {movie_, order_.settings, frames_, order_.figure, order_.outputs.keep, order_.outputs.calibration},
                *order_.renderer, path, control, order_.outputs.replace);
  record_.outputs[order_.figureName] = {figureRecipe(), stampOfOutput(path)};
  isFigureDue_ = false;
}

BatchRow BatchMovie::describe(BatchRow row) const {
  row.frames = record_.row.frames;
  row.maxima = record_.row.maxima;
  row.events = record_.row.events;
  row.answers = record_.row.answers;
  row.notes = movie_->info().notes + record_.row.notes;
  if (!isUpToDate()) row.error = record_.row.error;
  for (auto entry = record_.outputs.begin(); entry != record_.outputs.end(); ++entry) {
    if (entry->recipe.startsWith(recipe_) || stampOfOutput(pathOf(entry.key())).isEmpty()) continue;
    row.notes << Text::tr("\"%1\" is left from other settings or an earlier state of the movie.").arg(entry.key());
  }
  return row;
}

}  // namespace framepeak
