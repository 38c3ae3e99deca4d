#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "bot/chat/catalogue.hpp"
#include "bot/game/intent.hpp"

namespace bot24::chat {

/// What the reader must know of the chat.
struct Situation {
  bool group = false;
  bool addressed = false;
  game::Listen listen = game::Listen::all;
  /// The hand of the open round, and that of a round which has only just ended.
  std::optional<game::Hand> open_hand;
  std::optional<game::Hand> recent_hand;
  /// The daily puzzles that were shown here and can still be answered.
  std::vector<game::Hand> daily_hands;
  /// The chat's own language, if it has set one. A complaint's suggestions are written in it.
  std::string language;
  /// What they are written in when neither the chat nor the message's words name a language.
  std::string fallback_language;
};

/// Chatter in a group.
struct Silence {};

struct Help {
  /// False for a message that was not understood.
  bool asked = true;
};

/// Meant for the bot, but it cannot be done as typed.
struct Complaint {
  /// A text of the catalogue.
  std::string key;
  Arguments arguments;
  /// Messages that would work, such as both readings of `11123`; without a group's `/`.
  std::vector<std::string> suggestions;
};

struct Reading {
  std::variant<Silence, Help, Complaint, game::Intent> meaning;
  /// The language of the message's words; empty if it has none.
  std::string language;
};

namespace reading {
class Lexicon;
}

class Reader {
 public:
  /// The catalogues must outlive the reader.
  explicit Reader(const Catalogues& catalogues);

  Reading read(std::string_view text, const Situation& situation) const;

 private:
  const Catalogues* catalogues_;
  std::shared_ptr<const reading::Lexicon> lexicon_;
};

}  // namespace bot24::chat
