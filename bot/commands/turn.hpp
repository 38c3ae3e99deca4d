#pragma once

#include "bot/game/context.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::commands {

namespace intent = game::intent;
using chat::Kind;
using chat::Reply;
using game::Notice;
using wording::ReplyWriter;

/// A move, for a command that words its own reply. The rules of play tell outcomes instead.
struct Turn {
  game::GameContext& game;
  const wording::Voice& voice;
  std::optional<Reply> reply;
  /// Of the queued replies with the same key, only the newest is sent.
  std::string supersedes;
  std::vector<std::string> people;

  game::Actor& actor() const { return *game.actor; }
  /// In the language that the chat has now.
  ReplyWriter writer() {
    ReplyWriter made = voice.writer(game.state.settings);
    made.named = &people;
    return made;
  }
};

}  // namespace bot24::commands
