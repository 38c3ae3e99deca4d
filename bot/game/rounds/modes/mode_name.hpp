#pragma once

namespace bot24::game {

enum class ModeName { first_wins, find_all, everyone, practice, review };

}  // namespace bot24::game
