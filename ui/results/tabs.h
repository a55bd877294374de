#pragma once

#include <QString>

#include <vector>

#include "core/base/text.h"
#include "core/model/settings.h"

namespace framepeak {

class ResultPage;
struct Session;

/// A tab is known by the function that makes its page.
using PageMaker = ResultPage* (*)(Session&);

// Each is defined in the file of its name.
[[nodiscard]] ResultPage* timingPage(Session& session);
[[nodiscard]] ResultPage* timelinePage(Session& session);
[[nodiscard]] ResultPage* tablePage(Session& session);
[[nodiscard]] ResultPage* tracePage(Session& session);
[[nodiscard]] ResultPage* profilePage(Session& session);
[[nodiscard]] ResultPage* answersPage(Session& session);

struct ResultTab {
  PageMaker page;
  QString title;  ///< With an ampersand before the letter that picks it in a menu.
  bool (*isOffered)(const Settings&) = [](const Settings&) { return true; };
  QString wayThere;  ///< What to do where it is not on offer.
};

/// The panel, the menu and the keys all read this, so a new tab needs only its page and a row.
[[nodiscard]] inline std::vector<ResultTab> resultTabs() {
  return {
      {timingPage, Text::tr("&Timing")},
      {timelinePage, Text::tr("Time&line")},
      {tablePage, Text::tr("Ta&ble")},
      {tracePage, Text::tr("T&race")},
      {profilePage, Text::tr("&Profile")},
      {answersPage, Text::tr("&Answers"), [](const Settings& settings) { return settings.findsMolecules(); },
       Text::tr("For that, find molecules (Ctrl+M).")},
  };
}

}  // namespace framepeak
