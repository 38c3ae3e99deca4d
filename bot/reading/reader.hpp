#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "bot/game/intent.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::reading {

using game::StatedRules;
using game::intent::Ask;
using wording::Arguments;
using wording::Catalogue;
using wording::Catalogues;

/// What the reader must know of the chat.
struct Situation {
  bool group = false;
  bool addressed = false;
  game::Listen listen = game::Listen::all;
  /// It was typed where only hands go, so these need not have four numbers.
  bool expects_hands = false;
  /// An option beside the text says that not every number need be used, as in Countdown.
  bool takes_some = false;
  /// The hands of the open round and of a round that has just ended.
  std::optional<game::Hand> open_hand;
  std::optional<game::Hand> recent_hand;
  /// The daily puzzles that were shown here and can still be answered.
  std::vector<game::Hand> daily_hands;
  /// The chat's own language, if it has set one. A complaint's suggestions are written in it.
  std::string language;
  /// What they are written in when neither the chat nor the message's words name a language.
  std::string fallback_language;

  /// A round has ended within the last minute, so `next` needs no `/`.
  bool has_just_played = false;

  /// Only what is surely for the game is taken.
  bool strict = false;
  /// The hand that its sender brought or was dealt lately.
  std::optional<game::Hand> remembered_hand;
  /// Its sender has sent a page of several hands.
  bool has_page = false;
  /// Its sender may have had a hint, which asks for a number.
  bool may_have_hint = false;
  /// The true steps that its sender has sent so far.
  std::vector<game::Step> steps;
};

/// Chatter in a group.
struct Silence {};

struct Help {
  /// False for a message that was not understood.
  bool asked = true;
  /// Its text is the catalogues' `help.<topic>`.
  std::string_view topic = "all";

  /// Said to whoever is there, so it may be meant for another feature of the account.
  bool is_small_talk() const { return topic == "greeting" || topic == "thanks"; }
};

/// Meant for the bot, but it cannot be done as typed.
struct Complaint {
  /// A text of the catalogue.
  std::string key;
  Arguments arguments;
  /// Messages that would work, such as both readings of `11123`; without a group's `/`.
  std::vector<std::string> suggestions;
};

/// Everyday words that ask about a hand, and do not name it.
struct FollowUp {
  Ask ask;
  /// What is wrong with the message if there is no such hand.
  std::optional<Complaint> otherwise;
  /// It may be for another bot, so without such a hand it gets no reply.
  bool is_overheard = false;
};

struct Reading {
  std::variant<Silence, Help, Complaint, FollowUp, game::Intent> meaning;
  /// The language of the message's words; empty if it has none.
  std::string language;
};

using Meaning = decltype(Reading::meaning);

template <class Wanted>
const Wanted* intent_in(const Meaning& meaning) {
  return std::get_if<Wanted>(std::get_if<game::Intent>(&meaning));
}

class Lexicon;
struct Command;
struct Context;

/// Reads what follows a command's word. Empty if that shows that the word only began a sentence.
using CommandParser = std::optional<Meaning>(const Command& command, const Context& context);

class Reader {
 public:
  /// The catalogues must outlive the reader.
  Reader(const Catalogues& catalogues, CommandParser* read_command);

  Reading read(std::string_view text, const Situation& situation) const;

  /// For a text that was typed where only an answer goes.
  Meaning read_answer(std::string_view text, std::span<const game::Step> steps) const;

  const Catalogues& catalogues() const { return *catalogues_; }

 private:
  const Catalogues* catalogues_;
  CommandParser* read_command_;
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace bot24::reading
