#include "bot/reading/recognisers/follow_up.hpp"

#include "bot/reading/parts/labels.hpp"
#include "bot/reading/recognisers/cues.hpp"
#include "bot/reading/recognisers/hand.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;
using Wants = Ask::Wants;

class FollowUpReader : Cues {
 public:
  using Cues::Cues;

  std::optional<Meaning> read() const {
    if (has_another_topic() || count_digits(phrases_) > 2) return std::nullopt;
    Ask asked{.place = place(), .names_question = question(), .rules = context_.demands.rules};
    if (!asked.place && has("ask.each")) asked.place = intent::every_question;
    const auto wanted = wish();
    // "Where does the 6 come from?" asks about a step, and sets no target.
    const Token* number = target();
    const bool is_aim = number != nullptr && !number->is_24() && at(number, -1).is("ask.target") &&
                        word_size(at(number, -1).text) == 0;
    const bool explains =
        wanted == Wants::working || wanted == Wants::reason || wanted == Wants::mistake;
    if (explains && !has("ask.instead") && !(is_aim && !has("ask.explain"))) number = nullptr;
    if (number != nullptr && !place()) {
      const Listed listed = signed_number(phrases_, *number);
      if (auto complaint = fault_in_target(listed, context_)) return std::move(*complaint);
      asked.target = number->whole();
    }
    const bool changes = asked.target || (asked.rules != StatedRules{} && unknown_ <= much);
    if (!wanted && !changes) return std::nullopt;
    if (context_.situation.has_page &&
        ((!asked.place && unknown_ > none) || has("ask.ordinal.other")))
      return Complaint{"complaint.which_question"};
    // "I can't do fractions" is no call for a hint.
    const bool keeps_wish = wanted == Wants::hint || has("ask.explain") || place();
    asked.wants = changes && !keeps_wish ? Wants::solutions : wanted.value_or(Wants::solutions);
    if (asked.place == intent::every_question && asked.wants != Wants::working) asked.place.reset();
    return FollowUp{asked};
  }

  /// Two places, as in "from the first to the last", stand for all.
  std::optional<int> place() const {
    std::optional<int> found;
    for (const Token& token : phrases_) {
      const auto named = place_at(token);
      if (found && named && named != found && context_.situation.has_page && !has("ask.way"))
        return intent::every_question;
      if (!found) found = named;
    }
    return found;
  }

 private:
  /// After a page, "explain 2" and "steps for b" need no word for a question.
  std::optional<int> bare_place_at(const Token& token) const {
    const Token& next = at(&token, 1);
    const bool counts =
        next.is_any({"ask.way", "ask.counter"}) && (token.is_digits() || !next.is("ask.question"));
    if (!context_.situation.has_page || counts || has("ask.instead") ||
        at(&token, -1).is("target.verb"))
      return std::nullopt;
    if (token.is_digits()) {
      const bool asks = has_any(phrases_, {"ask.explain", "ask.hint", "ask.why", "ask.wrong"});
      return asks && token.whole() > 0 && token.whole() <= king ? std::optional(token.whole())
                                                                : std::nullopt;
    }
    const bool may_be_article = letter_of(token) == 1 && !next.is_punctuation() &&
                                !next.is("ask.question") && !at(&token, -1).is("ask.question");
    return letter_of(token) > 0 && token.text != "I" && token.text != "i" && !may_be_article
               ? std::optional(letter_of(token))
               : std::nullopt;
  }

  /// The place that the token names, as in "the second one" or "number 2".
  std::optional<int> place_at(const Token& token) const {
    if (token.is(Symbol::line_break)) return std::nullopt;
    const Token& next = at(&token, 1);
    if (next.is("ask.step") || (next.is("ask.several") && !token.is_number())) return std::nullopt;
    const auto ordinal = token.cue != nullptr ? token.cue->member_of("ask.ordinal") : "";
    if (ordinal == "last" && next.unknown < 2) return intent::last_solution;
    if (ordinal.size() == 1 && next.unknown < 2) return ordinal.front() - '0';
    const Token& before = at(&token, at(&token, -1).is(Symbol::open) ? -2 : -1);
    const bool is_numbered = before.is_any({"ask.ordinal.before", "ask.way", "ask.question"}) ||
                             before.text == "#" || before.text == "Q" || before.text == "q" ||
                             (next.is("ask.ordinal.after") && !next.spaced) ||
                             (before.is("time.until") && next.is("ask.question"));
    const bool is_place =
        is_numbered && token.is_whole() && token.form != Form::card && token.whole() > 0;
    return is_place ? token.whole() : bare_place_at(token);
  }

  /// Whether that place is a hand's among several, and not a solution's.
  bool question() const {
    const Token* way = find("ask.way");
    const bool counts_ways = way != nullptr && (place_at(at(way, -1)) || place_at(at(way, 1)) ||
                                                (place_at(at(way, -2)) && !has("ask.question")));
    return place() && !counts_ways &&
           (has("ask.question") ||
            (context_.situation.has_page && (has("ask.other") || !has("ask.ordinal"))));
  }

  /// A command's or an option's word that no cue explains, as in "top last week".
  bool has_another_topic() const {
    return std::ranges::any_of(phrases_, [](const Token& token) {
      return (token.unknown > 0 && token.text.size() > 1 &&
              token.is_any({"command", "option", "setting"}) &&
              !token.is_any({"command.solve", "command.check", "option.number", "option.on",
                             "option.off"})) ||
             token.is("ask.days") || (token.is("ask.quiz") && token.is("command"));
    });
  }

  std::optional<Wants> wish() const {
    const bool wants_answer =
        (has("ask.answer", some) || has("ask.tell", none)) && !has("ask.other");
    const bool refuses_answer = is_refused("ask.answer") || is_refused("ask.tell");
    if (has("ask.hint", some) && !is_refused("ask.hint")) return Wants::hint;
    if ((wants_answer || has("ask.answer", some)) && refuses_answer) return Wants::hint;
    if (has("ask.wrong", some) && (has("ask.why") || has("ask.explain") || has("ask.asking")))
      return Wants::mistake;
    if (has("ask.which", little) && has("ask.easier")) return Wants::working;
    if (question() && has("ask.stuck", some)) return Wants::rescue;
    if (question() && has("ask.other", has("ask.way") ? some : none) && !has("ask.explain"))
      return Wants::other_solutions;
    if (place() && unknown_ <= (has("ask.explain") || has("ask.why") || question() ? some : none))
      return Wants::working;
    if (has("ask.each", some) && (has("ask.explain") || has("ask.why"))) return Wants::working;
    if (has("ask.other", has("ask.way") || has("ask.answer") ? some : little) &&
        !has("ask.explain") && !has("ask.stuck") && !has("ask.thanks")) {
      return Wants::other_solutions;
    }
    if (has("ask.explain", some)) return Wants::working;
    if (wants_answer) return Wants::answer;
    if (has("ask.stuck", some)) return Wants::rescue;
    if (has("ask.why", little)) return Wants::reason;
    if (has("ask.way", little) && !has("ask.thanks")) return Wants::other_solutions;
    return std::nullopt;
  }
};

}  // namespace

std::optional<Meaning> read_follow_up(const Context& context) {
  return FollowUpReader(context).read();
}

bool names_a_place(const Context& context) { return FollowUpReader(context).place().has_value(); }

}  // namespace bot24::reading
