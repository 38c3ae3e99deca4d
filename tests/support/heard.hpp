#pragma once

#include "bot/chat/reply.hpp"
#include "bot/game/coach/coach.hpp"
#include "bot/wording/notation.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {

using chat::Kind;
using Kinds = std::vector<Kind>;
using namespace std::chrono_literals;

/// The replies to one message, or those of one push.
struct Heard {
  chat::Replies replies;

  bool silence() const { return replies.empty(); }
  Kind kind() const { return replies.at(0).kind; }
  std::string text() const { return chat::joined_text(replies); }

  Kinds kinds() const {
    Kinds kinds;
    for (const auto& reply : replies) kinds.push_back(reply.kind);
    return kinds;
  }

  /// Of the last reply that has one.
  game::Puzzle puzzle() const {
    std::optional<game::Puzzle> last;
    for (const auto& reply : replies) {
      if (reply.puzzle) last = reply.puzzle;
    }
    return last.value();
  }

  std::string hand() const { return wording::spaced(puzzle().numbers); }

  std::string solution(std::size_t which = 0) const {
    return solver::solve(puzzle()).list.at(which).text(solver::Notation::pretty);
  }

  /// The solution that the bot shows where it shows one.
  std::string taught() const {
    return game::taught_solution({puzzle()}, solver::solve(puzzle()).list)
        .text(solver::Notation::pretty);
  }

  std::string suggestion(std::size_t which = 0) const {
    const auto suggestions = chat::joined_suggestions(replies);
    return std::vector(suggestions.begin(), suggestions.end()).at(which).command;
  }
};

}  // namespace bot24::test

template <>
struct Catch::StringMaker<bot24::chat::Kind> {
  static std::string convert(bot24::chat::Kind kind) { return std::string(name_of(kind)); }
};
