// Delimited continuations: the frames up to a marker, as a term. reset/3 and tabling build on them.
//
// The term is a list of frames, innermost first, each '$frame'(Site, LiveSlot...). A site is a
// number that this engine gave out, so no term can make the machine jump anywhere else. A cut in a
// resumed continuation prunes only the choices made since it was resumed. A catch/3 among the
// frames is described in their place, and entered anew on resuming.
#pragma once

#include "engine/backward/frames.hpp"

namespace entail {

// A point in the chain of frames: a frame, and the site that returns into it.
struct Return {
  Frame* frame;
  const Instruction* site;

  [[nodiscard]] Return outer() const { return {frame->previous, frame->continuation}; }
};

// The frames from `from` up to `to`, which is left out.
Cell capture_frames(Machine& m, Return from, Return to);
// Pushes them, so that the next success returns into them. False means that an error was raised.
bool resume_frames(Machine& m, Cell frames);

Outcome call_with_reset(Machine& m, Cell goal, Cell ball, Cell continuation);
Outcome shift(Machine& m, Cell ball);

}  // namespace entail
