#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "bot/game/intent.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::reading {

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
  /// It was typed under a hand's cards.
  bool is_on_board = false;
  /// The hand of the open round, and that of a round which has only just ended.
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
  /// These two matter only then: the hand that its sender brought or was dealt lately, and whether
  /// an answer is under way in steps.
  std::optional<game::Hand> remembered_hand;
  bool has_steps = false;
};

/// Chatter in a group.
struct Silence {};

struct Help {
  enum class Topic { commands, tips, cards, greeting, thanks };

  /// False for a message that was not understood.
  bool asked = true;
  Topic topic = Topic::commands;
  /// How many of its sender's messages before it were not understood either.
  int earlier_misses = 0;

  /// Said to whoever is there, so it may be meant for another feature of the account.
  bool is_small_talk() const { return topic == Topic::greeting || topic == Topic::thanks; }
};

/// Meant for the bot, but it cannot be done as typed.
struct Complaint {
  /// A text of the catalogue.
  std::string key;
  Arguments arguments;
  /// Messages that would work, such as both readings of `11123`; without a group's `/`.
  std::vector<std::string> suggestions;
};

/// The rules that a message states, each either set or lifted.
struct StatedRules {
  std::optional<bool> ordered;
  std::optional<bool> no_brackets;
  std::optional<bool> no_fractions;
  std::optional<bool> powers;

  bool operator==(const StatedRules&) const = default;

  void apply_to(game::Exercise& exercise) const {
    auto& restrictions = exercise.restrictions;
    restrictions = {ordered.value_or(restrictions.ordered),
                    no_brackets.value_or(restrictions.no_brackets),
                    no_fractions.value_or(restrictions.no_fractions)};
    exercise.puzzle.powers = powers.value_or(exercise.puzzle.powers);
    if (powers) exercise.refuses_powers = !*powers;
  }
};

/// A request about a hand that it does not name.
struct FollowUp {
  enum class Wants { solutions, other_solutions, working, hint, answer, rescue };

  Wants wants = Wants::solutions;
  /// Of a solution in its list, or of a hand among several.
  std::optional<int> place;
  /// The place is surely a hand's.
  bool names_question = false;
  std::optional<int> target;
  StatedRules rules;
  /// What is wrong with the message if there is no such hand.
  std::optional<Complaint> otherwise;
  /// It may be for another bot, so without such a hand it gets no reply.
  bool is_overheard = false;
};

struct Reading {
  std::variant<Silence, Help, Complaint, FollowUp, game::Intent> meaning;
  /// The language of the message's words; empty if it has none.
  std::string language;
  /// Strict mode made it `Silence`, but may not if its sender has a hand remembered.
  bool needs_remembered_hand = false;
};

using Meaning = decltype(Reading::meaning);

template <class Wanted>
const Wanted* intent_in(const Meaning& meaning) {
  return std::get_if<Wanted>(std::get_if<game::Intent>(&meaning));
}

class Lexicon;

class Reader {
 public:
  /// The catalogues must outlive the reader.
  explicit Reader(const Catalogues& catalogues);

  Reading read(std::string_view text, const Situation& situation) const;

 private:
  const Catalogues* catalogues_;
  std::shared_ptr<const Lexicon> lexicon_;
  std::shared_ptr<const Lexicon> phrases_;
};

}  // namespace bot24::reading
