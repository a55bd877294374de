// What else lies in a folder: Framepeak's own exports, odd names and several movies; and wildcards.

#include <filesystem>

#include "core/input/movie_list.h"
#include "core/input/wildcards.h"
#include "tests/input/fixture.h"

using namespace framepeak;
using namespace framepeak::testing;

namespace {

/// `key` is what sets the record of that kind of export apart.
TiffBuilder exportOf(const Ids& ids, const QByteArray& key) {
  TiffBuilder stack = stackOf(ids, "ImageJ=1.11a\nframepeak={\"" + key + "\":1,\"inputs\":[\"a=b.tif\"]}\n");
  stack.pages.front().tags[305] = {TiffTag::Text, {}, "Framepeak 1.0.0"};
  return stack;
}

/// Each movie as its name and its number of frames, or `!` if it cannot be opened.
QStringList listed(const QStringList& inputs, const QString& pattern = {}, const QString& output = {}) {
  QStringList lines;
  for (const ListedMovie& movie : listMovies(inputs, pattern, output)) {
    QString frames = "!";
    std::ignore =
        errorFrom([&] { frames = QString::number(openMovie(movie.inputs, {.pattern = pattern})->frameCount()); });
    lines << movie.name + ' ' + frames;
  }
  return lines;
}

/// Makes a folder the current one for a while.
class WorkingIn {
 public:
  explicit WorkingIn(const Folder& folder) { QDir::setCurrent(folder.path()); }
  WorkingIn(const WorkingIn&) = delete;
  WorkingIn& operator=(const WorkingIn&) = delete;
  ~WorkingIn() { QDir::setCurrent(before_); }

 private:
  QString before_ = QDir::currentPath();
};

}  // namespace

class FoldersTest : public QObject {
  Q_OBJECT

 private slots:
  void ownExportsAreNoPartOfAMovie() {
    const Folder folder;
    const QStringList maps{folder.add("m1.tif", exportOf({1}, "settings")),
                           folder.add("m2.tif", exportOf({2}, "settings"))};
    QCOMPARE(idsOf(folder.openAll()), (Ids{1, 2}));
    folder.add("filtered.tif", exportOf({3, 4}, "filter"));
    QCOMPARE(idsOf(folder.openAll()), (Ids{3, 4}));
    folder.add("sample.tif", exportOf({5, 6}, "version"));
    QCOMPARE(idsOf(folder.openAll()), (Ids{5, 6}));
    const QString movie = folder.add("m0.tif", stackOf({7, 8}));
    QCOMPARE(idsOf(folder.openAll()), (Ids{7, 8}));
    VERIFY_CONTAINS(notesOf(folder.openAll()), "Framepeak wrote itself is left out");
    QCOMPARE(idsOf(openMovie(QStringList{movie} + maps)), (Ids{7, 8}));
    QCOMPARE(idsOf(openMovie({maps[0]})), Ids{1});
    QCOMPARE(numberedSeriesOf(movie), QStringList());
  }

  void anExportAfterALongSeriesIsFound() {
    const Folder folder;
    for (int n = 1; n <= 100; ++n) folder.add(QString("a%1.tif").arg(n), stackOf({n}));
    folder.add("a101.tif", exportOf({0}, "settings"));
    QCOMPARE(idsOf(folder.openAll()), countFrom(1, 100));
  }

  void colonsAndWildcardsInRealNames() {
#ifdef _WIN32
    QSKIP("Windows allows no such names.");
#endif
    const Folder folder;
    const WorkingIn working(folder);
    folder.add("ab.tif", stackOf({0}));
    for (const char* name : {":a.tif", "sample:1.tif", "12:30 c=5.tif", "a*.tif", ":/a.tif"}) {
      folder.add(name, stackOf({1, 2}));
      QCOMPARE(idsOf(openMovie({name})), (Ids{1, 2}));
      QCOMPARE(listed({name}).size(), 1);
    }
    QCOMPARE(idsOf(openMovie({":"})), (Ids{1, 2}));
    VERIFY_CONTAINS(refusalOf({"sample:2.tif"}), "no built-in movie");
  }

  void namesThatAreNotUtf8AreNamed() {
#ifndef __linux__
    QSKIP("Only Linux allows such names.");
#endif
    const Folder folder;
    const auto addLatin1 = [&](const std::string& name) {
      std::filesystem::rename(folder.add("new", stackOf({9, 9})).toStdString(),
                              folder.path().toStdString() + '/' + name);
    };
    addLatin1("b5\xb5m.tif");
    VERIFY_CONTAINS(refusalOf({folder.path()}), "not valid UTF-8");
    VERIFY_CONTAINS(refusalOf({folder.path("b*.tif")}), "not valid UTF-8");
    folder.add("a.tif", stackOf({1, 2}));
    QCOMPARE(idsOf(folder.openAll()), (Ids{1, 2}));
    VERIFY_CONTAINS(notesOf(folder.openAll()), "not valid UTF-8");
    QCOMPARE(listed({folder.path()}), (QStringList{"a.tif 2", "b5\uFFFDm.tif !"}));
    std::filesystem::remove(folder.path().toStdString() + "/b5\xb5m.tif");
  }

  void wildcardsAreExpanded() {
    const Folder folder;
    const WorkingIn working(folder);
    int id = 0;
    for (const char* name : {"d1/a[1].tif", "d1/a2.tif", "d1/a10.tif", "d1/.a3.tif", "d2/a2.tif", "e/a2.tif"}) {
      folder.add(name, stackOf({id++}));
    }
    QCOMPARE(expandWildcards({"d?/a?.tif", "none*", "plain"}),
             (QStringList{"d1/a2.tif", "d2/a2.tif", "none*", "plain"}));
    QCOMPARE(expandWildcards({"*/a[1]*"}), QStringList{"d1/a[1].tif"});
    QCOMPARE(expandWildcards({"d*/a10.tif"}), QStringList{"d1/a10.tif"});
    QCOMPARE(expandWildcards({"d*/"}), (QStringList{"d1/", "d2/"}));
    QCOMPARE(expandWildcards({folder.path("d1/*")}).size(), 3);
    QCOMPARE(idsOf(openMovie({"d*/a2.tif"})), (Ids{1, 4}));
    VERIFY_CONTAINS(refusalOf({"x*.tif"}), "matches no file");
  }

  void aDayOfDataIsSplitIntoMovies() {
    const Folder folder;
    for (const char* name : {"cell1", "cell10", "cell2", "cell2_X2", "sub/cell1", "out/stray", ".hidden/a"}) {
      folder.add(QString(name) + ".tif", stackOf({1, 2, 3}));
    }
    folder.add("cell3.tif", "damaged");
    folder.add("cell1_maps.tif", exportOf({1, 2}, "settings"));
    folder.add("cell1_smooth.tif", exportOf({1, 2}, "filter"));
    folder.add("old results/maps.tif", exportOf({1, 2}, "settings"));
    folder.add("notes.txt", "notes");
    for (int n = 1; n <= 4; ++n) {
      for (const char* name : {"frames/f%1.tif", "two/a_t%1.tif", "two/b_t%1.tif"})
        folder.add(QString(name).arg(n), stackOf({n}));
      folder.add(QString("colours/%1.tif").arg(n), stackOf({n, n}, "ImageJ=1\nchannels=2"));
    }
    const QStringList all{"cell1.tif 3", "cell2.tif 6",     "cell3.tif !",    "cell10.tif 3",  "colours 4",
                          "frames 4",    "sub/cell1.tif 3", "two/a_t1.tif 4", "two/b_t1.tif 4"};
    QCOMPARE(listed({folder.path()}, {}, folder.path("out")), all);
    QCOMPARE(listed({folder.path("*")}, {}, folder.path("out")), all);
    QCOMPARE(listed({folder.path("frames")}), QStringList{"frames 4"});
    QCOMPARE(
        listed({folder.path("sub/cell1.tif"), folder.path("cell1.tif"), folder.path("gone.tif"), folder.path("sub")}),
        (QStringList{"cell1.tif 3", "gone.tif !", "sub/cell1.tif 3"}));
    QCOMPARE(listed({folder.path()}, "*_t{t}.tif"), all.mid(7));
    QCOMPARE(listed({folder.path("sub")}, {}, folder.path("sub")), QStringList{"cell1.tif 3"});
    QVERIFY_THROWS_EXCEPTION(Error, listed({folder.path("old results")}));
  }

  void severalExperimentsAreToldFromOneInManyFiles() {
    const auto countAmong = [](const QStringList& stacks, const QStringList& frames = {}) {
      const Folder folder;
      for (const QString& name : stacks) folder.add(name + ".tif", stackOf({1, 2, 3}));
      for (const QString& name : frames) folder.add(name + ".tif", stackOf({1}));
      std::shared_ptr<const Movie> opened;
      std::ignore = errorFrom([&] { opened = folder.openAll(); });
      return separateMoviesIn(folder.path(), opened.get()).size();
    };
    QCOMPARE(countAmong({"ctrl_1", "ctrl_2", "ctrl_3"}), 3U);
    QCOMPARE(countAmong({"ctrl", "drug"}), 2U);
    QCOMPARE(countAmong({"a/cell"}, {"b/t1", "b/t2"}), 2U);
    QCOMPARE(countAmong({"cell_c1", "cell_c2"}), 0U);
    QCOMPARE(countAmong({"run", "run_X2", "run_X3"}), 0U);
    QCOMPARE(countAmong({}, {"t1", "t2", "t3", "snapshot"}), 0U);
  }

  void theFilesOfASetAreOneMovie() {
    const Folder folder;
    const QByteArray xml =
        R"(<OME><Image><Pixels DimensionOrder="XYCZT" SizeC="1" SizeZ="1" SizeT="4">)"
        R"(<TiffData FirstT="0" PlaneCount="2"><UUID FileName="x.tif"/></TiffData>)"
        R"(<TiffData FirstT="2" PlaneCount="2"><UUID FileName="y.tif"/></TiffData></Pixels></Image></OME>)";
    for (const char* name : {"x.tif", "y.tif"}) folder.add(name, stackOf({1, 2}, xml));
    for (const int first : {1, 3}) {
      for (const int run : {1, 2}) {
        folder.add(QString("s_%1_%2.tif").arg(run).arg(first / 2 + 1),
                   stackOf({1, 2}, "frameNumbers = " + QByteArray::number(first) + "\nSI.hChannels.channelSave = 1"));
      }
    }
    QCOMPARE(listed({folder.path()}), (QStringList{"s_1_1.tif 4", "s_2_1.tif 4", "x.tif 4"}));
  }

  void linksInACircleAreFollowedOnce() {
    const Folder folder;
    folder.add("sub/a.tif", stackOf({1, 2}));
    std::error_code error;
    std::filesystem::create_directory_symlink("..", QDir(folder.path("sub/up")).filesystemPath(), error);
    if (error) QSKIP("This system makes no links.");
    QCOMPARE(listed({folder.path()}), QStringList{"sub/a.tif 2"});
  }
};

QTEST_GUILESS_MAIN(FoldersTest)
#include "folders_test.moc"
