#include "ui/panels/welcome.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "ui/look.h"

namespace framepeak {

Welcome::Welcome() {
  auto* logo = new QLabel;
  logo->setPixmap(QPixmap(":/icons/framepeak.png"));
  logo->setScaledContents(true);
  logo->setFixedSize(80, 80);
  QLabel* headline = look::label(tr("Drop a TIFF movie here"));
  headline->setFont(look::scaled(font(), 2));

  auto* column = new QVBoxLayout(this);
  column->setSpacing(10);
  const auto addRow = [column](const QList<QPushButton*>& buttons) {
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QPushButton* each : buttons) {
      each->setMinimumSize(170, 34);
      row->addWidget(each);
    }
    row->addStretch();
    column->addLayout(row);
  };
  QPushButton* files = look::button(tr("Open files…"), tr("One TIFF stack, or several files that make up a movie"));
  QPushButton* folder = look::button(tr("Open a folder…"), tr("A folder with one TIFF file for each frame"));
  QPushButton* blinking = look::button(tr("Blinking molecules"), tr("Blurred in each frame, sharp in the summed map"));
  QPushButton* bleaching = look::button(tr("Bleaching molecules"), tr("All are lit at first, and go dark one by one"));
  QPushButton* noise = look::button(tr("Random noise"), tr("Random numbers from 1 to 9: the hardest case for speed"));

  column->addStretch(3);
  column->addWidget(logo, 0, Qt::AlignHCenter);
  column->addWidget(headline, 0, Qt::AlignHCenter);
  column->addWidget(
      look::dimLabel(tr("Framepeak subtracts each frame from the one before, and finds the spots that changed.")), 0,
      Qt::AlignHCenter);
  column->addSpacing(8);
  addRow({files, folder});
  column->addSpacing(20);
  column->addWidget(look::dimLabel(tr("No movie at hand? Try a sample:")), 0, Qt::AlignHCenter);
  addRow({blinking, bleaching, noise});
  column->addStretch(4);

  connect(files, &QPushButton::clicked, this, &Welcome::filesWanted);
  connect(folder, &QPushButton::clicked, this, &Welcome::folderWanted);
  connect(blinking, &QPushButton::clicked, this, [this] { emit sampleWanted("sample:blinking"); });
  connect(bleaching, &QPushButton::clicked, this, [this] { emit sampleWanted("sample:bleaching"); });
  connect(noise, &QPushButton::clicked, this, [this] { emit sampleWanted("sample:noise"); });
}

void Welcome::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(palette().mid(), 2, Qt::DashLine));
  painter.setBrush(palette().base());
  painter.drawRoundedRect(rect().adjusted(24, 24, -24, -16), 14, 14);
}

}  // namespace framepeak
