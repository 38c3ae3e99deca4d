#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Reads what is asked in ordinary words: a follow-up, a request to play or to subscribe, or small
/// talk.
Recogniser recognise_talk;

}  // namespace bot24::reading
