#include "ui/figure_dialog/figure_dialog.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "ui/figure_dialog/figure_form.h"
#include "ui/figures/figure_page.h"
#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {

/// A picture as large as fits.
class FigurePreview final : public QWidget {
 public:
  FigurePreview() {
    look::describe(this, FigureDialog::tr("Preview"));
    setMinimumSize(320, 240);
  }
  void setPicture(const QImage& picture) {
    picture_ = picture;
    update();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), palette().mid());
    if (picture_.isNull()) return;
    const double ratio = devicePixelRatioF();
    QImage fitted = picture_.scaled((size() - QSize(16, 16)) * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(ratio);
    const QSize rest = size() - fitted.deviceIndependentSize().toSize();
    painter.drawImage(rest.width() / 2, rest.height() / 2, fitted);
  }

 private:
  QImage picture_;
};

namespace {

struct FirstPicture {
  QImage image;
  QSize savedSize;
  double centimetres = 0;
};

FirstPicture paintFirst(Engine& engine, const FigureRequest& request, FigureFormat format, int mostWidth,
                        const RunControl& control) {
  FirstPicture first;
  const auto paint = [&](const Figure& figure) {
    const FigurePage page(figure);
    const Drawing drawing = page.drawing();
    const int width = page.pixelWidth(format);
    first = {drawing.toImage(std::min(width, mostWidth)), drawing.pixelSize(width),
             drawing.size.width() / Drawing::kUnitsPerInch * 2.54};
  };
  forEachFigure(engine, request, paint, control, 1);
  return first;
}

QString outcomeOf(const FirstPicture& first, FigureFormat format, int pictures) {
  const QString size = FigureDialog::tr("%1 × %2 pixels").arg(first.savedSize.width()).arg(first.savedSize.height());
  const QString count = look::count(pictures);
  if (format == FigureFormat::Gif && pictures > 1)
    return FigureDialog::tr("An animation of %1 frames, %2").arg(count, size);
  const QString files = pictures == 1 ? FigureDialog::tr("One file")
                                      : FigureDialog::tr("%1 numbered files in a folder of their own").arg(count);
  return FigureDialog::tr("%1, %2, %3 cm wide on paper").arg(files, size, look::value(first.centimetres, 2));
}

/// The frames whose sum a figure shows.
FrameRange summedFramesOf(const FigureRequest& request) {
  const FrameRange all = request.settings.resultFrames(request.movie->frameCount());
  return request.options.isOfAllFrames() ? request.frames.value_or(all) : all;
}

void copy(Session& session, const Setup& setup, const FigureRequest& request) {
  session.saver.worker().post(FigureDialog::tr("Copying"), [=, &session](const Worker::Ticket& ticket) {
    const QImage image =
        paintFirst(ticket.engine(setup), request, FigureFormat::Png, FigureOptions::kMostWidth, ticket.control()).image;
    ticket.reply([image, &session] {
      QGuiApplication::clipboard()->setImage(image);
      session.messages.status(FigureDialog::tr("Copied the figure"));
    });
  });
}

}  // namespace

void copyFigure(Session& session, const ShownPanes& shown) {
  const Setup setup = session.analysis.setup();
  FigureRequest request{setup.movie,
                        setup.settings,
                        std::nullopt,
                        shown.options,
                        session.analysis.filter(),
                        session.analysis.calibration(),
                        shown.sum};
  if (!shown.options.isOfAllFrames()) request.frames = {session.analysis.frame(), 1};
  copy(session, setup, request);
}

FigureDialog::FigureDialog(Session& session, const ShownPanes& shown, QWidget* parent)
    : QDialog(parent),
      session_(session),
      setup_(session.analysis.setup()),
      form_(new FigureForm(shown.options, *setup_.movie, session.analysis.frame(), session.analysis.resultFrames())),
      preview_(new FigurePreview),
      outcome_(look::dimLabel()),
      sum_(shown.sum),
      summedFrames_{0, session.analysis.resultFrames()} {
  setWindowTitle(tr("Save figure"));
  outcome_->setAccessibleName(tr("Outcome"));
  outcome_->setWordWrap(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* copyButton = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
  look::describe(copyButton, tr("Copy"), tr("Puts the picture on the clipboard"));
  QPushButton* saveButton = buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole);
  look::describe(saveButton, tr("Save"));

  auto* layout = new QGridLayout(this);
  layout->addWidget(preview_, 0, 0, 1, 2);
  layout->addWidget(form_, 0, 2);
  layout->addWidget(outcome_, 1, 0);
  layout->addWidget(new ProgressStrip(worker_), 1, 1);
  layout->addWidget(buttons, 1, 2);
  layout->setColumnStretch(0, 1);
  layout->setHorizontalSpacing(14);
  saveButton->setDefault(true);  // Only now does the button belong to the dialog.
  look::resizeWithinScreen(this, {880, 460});

  connect(form_, &FigureForm::changed, this, &FigureDialog::refresh);
  connect(buttons, &QDialogButtonBox::accepted, this, &FigureDialog::save);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(copyButton, &QPushButton::clicked, this, [this] {
    copy(session_, setup_, request());
    accept();
  });
  connect(&worker_, &Worker::failed, this, [this](const Error& error) {
    preview_->setPicture({});
    outcome_->setText(wording::withoutFlags(error.message()));
  });
  refresh();
}

void FigureDialog::choose(FigureFormat format, bool allFrames) {
  form_->choose(format, allFrames);
}

FigureRequest FigureDialog::request() const {
  FigureRequest request{setup_.movie,
                        setup_.settings,
                        form_->frames(),
                        form_->options(),
                        session_.analysis.filter(),
                        session_.analysis.calibration()};
  if (summedFramesOf(request) == summedFrames_) request.sum = sum_;
  return request;
}

void FigureDialog::refresh() {
  constexpr int kMostPreviewWidth = 2600;
  worker_.cancel();
  worker_.post(tr("Drawing"),
               [this, setup = setup_, wanted = request(), format = form_->format()](const Worker::Ticket& ticket) {
                 Engine& engine = ticket.engine(setup);
                 FigureRequest made = wanted;
                 if (!made.sum && made.options.shows(PaneKind::Sum)) made.sum = sumFor(engine, made, ticket.control());
                 const FirstPicture first = paintFirst(engine, made, format, kMostPreviewWidth, {ticket.stop()});
                 ticket.reply([=, this] {
                   if (made.sum) std::tie(sum_, summedFrames_) = std::pair(made.sum, summedFramesOf(made));
                   preview_->setPicture(first.image);
                   outcome_->setText(outcomeOf(first, format, made.pictureCount()));
                   emit previewed(first.image);
                 });
               });
}

void FigureDialog::save() {
  const QString name = session_.movie.stem() + '_' + figureKindNames().at(static_cast<int>(form_->options().show));
  const QString ending = figureExtensions().at(static_cast<int>(form_->format()));
  const bool isSeries =
      form_->format() != FigureFormat::Gif && form_->frames().count > 1 && !form_->options().isOfAllFrames();
  Saver& saver = session_.saver;
  const QString path = isSeries ? saver.askSeriesPath(this, name, ending) : saver.askPath(this, name, ending);
  if (!path.isEmpty()) saveTo(path, isSeries);
}

void FigureDialog::saveTo(const QString& path, bool makesFolder) {
  const auto write = [path, setup = setup_, wanted = request()](const Worker::Ticket& ticket, bool replace) {
    return exportFigures(ticket.engine(setup), wanted, figureRenderer(), path, ticket.control(),
                         Saver::ruleFor(replace))
        .notes;
  };
  makesFolder ? session_.saver.enqueueSeries(path, write) : session_.saver.enqueue(path, write);
  accept();
}

}  // namespace framepeak
