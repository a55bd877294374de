#pragma once

#include "ui/session/adviser.h"
#include "ui/session/answerer.h"
#include "ui/session/averager.h"
#include "ui/session/first_frame.h"
#include "ui/session/kept_work.h"
#include "ui/session/kernel_marks.h"
#include "ui/session/ruler.h"
#include "ui/session/saver.h"
#include "ui/session/speeds.h"
#include "ui/session/tracer.h"

namespace framepeak {

/// What is open, how it is analysed and what has been found: one small object for each subject, each built on those
/// above it. Every call returns at once, and results arrive through signals. Each kind of work has a worker of its
/// own, so none can hold up a step from frame to frame.
struct Session {
  explicit Session(Backends backends) : devices(std::move(backends), messages) {}

  Messages messages;
  Quiet quiet;
  DevicePicker devices;
  MovieOpener movie{messages};
  Analysis analysis{movie, devices};
  Previewer preview{analysis, messages};
  WholeRun wholeRun{analysis, preview, quiet, messages};
  Adviser adviser{analysis, preview, wholeRun, quiet};
  Answerer answerer{analysis, wholeRun, quiet, messages};
  Averager averager{analysis, preview, quiet, messages};
  Tracer tracer{analysis, preview, wholeRun, quiet, messages};
  Ruler ruler{analysis};
  KernelMarks kernelMarks{analysis};
  KeptWork work{movie, analysis, ruler, messages};
  FirstFrame firstFrame{analysis, wholeRun};
  Saver saver{movie, messages};
  Speeds speeds{analysis, wholeRun, quiet, {&preview.worker(), &adviser.worker(), &tracer.worker(), &saver.worker()}};
};

}  // namespace framepeak
