#pragma once

#include "bot/commands/turn.hpp"

namespace bot24::commands {

void subscribe(Turn& turn, const intent::Subscribe& wish);
void unsubscribe(Turn& turn, const intent::Unsubscribe& wish);

}  // namespace bot24::commands
