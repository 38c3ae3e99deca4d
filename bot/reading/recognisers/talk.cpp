#include "bot/reading/recognisers/talk.hpp"

#include <fmt/format.h>

#include "bot/game/daily/zone.hpp"
#include "bot/reading/recognisers/command_parsers.hpp"
#include "bot/reading/recognisers/hand.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;
using Wants = Ask::Wants;

/// How much that no catalogue knows may stand beside a cue, counting a Chinese character as one and
/// a word as two. The more a cue could mean something else, the less.
enum Tolerance { none = 1, little = 2, some = 5, much = 10 };

/// What "a few" deals.
constexpr int several_rounds = 5;

class Talk {
 public:
  explicit Talk(const Context& context) : phrases_(context.typed), context_(context) {
    for (const Token& token : phrases_) {
      const bool is_in_cue = token.form != Form::digits && token.is("ask");
      if (token.is_number() && token.form != Form::card && !is_in_cue) numbers_.push_back(&token);
      if (!token.is(Symbol::number) && !token.is(Symbol::markup) && token.text.size() > 1)
        unknown_ += token.unknown;
    }
  }

  std::optional<Candidate> read() const {
    for (const auto reader : {&Talk::subscription, &Talk::card_values, &Talk::tips,
                              &Talk::worksheet, &Talk::request_to_play, &Talk::follow_up,
                              &Talk::daily, &Talk::ranking, &Talk::small_talk}) {
      auto meaning = (this->*reader)();
      if (!meaning) continue;
      const std::string command = command_that_changes(*meaning);
      if (!command.empty() && is_report()) return std::nullopt;
      const bool is_schedule = reader == &Talk::subscription;
      const bool is_whole = std::ranges::all_of(phrases_, [&](const Token& token) {
        return token.unknown == 0 || token.is(Symbol::number) || is_padding(token) ||
               token.is("talk.round") ||
               (is_schedule && token.is_any({"time", "period", "minutes", "zone"}));
      });
      const auto fit = std::holds_alternative<FollowUp>(*meaning) || is_whole ? Candidate::good
                                                                              : Candidate::fair;
      return Candidate{std::move(*meaning), fit, is_whole && !is_about_another() ? "" : command};
    }
    return std::nullopt;
  }

 private:
  /// Empty if the meaning changes nothing.
  std::string command_that_changes(const Meaning& meaning) const {
    if (const auto* play = intent_in<intent::Play>(meaning)) {
      return context_.word(play->mode ? "command.practice" : "command.play") +
             (play->level ? " " + context_.word(wording::key_of(*play->level)) : "") +
             (play->rounds > 1 ? fmt::format(" {}", play->rounds) : "");
    }
    if (const auto* wish = intent_in<intent::Subscribe>(meaning)) {
      return context_.word("command.subscribe") +
             (wish->time_of_day ? " " + game::iso_time(*wish->time_of_day) : "") +
             (wish->zone ? " " + *wish->zone : "");
    }
    return intent_in<intent::Unsubscribe>(meaning) != nullptr ? context_.word("command.unsubscribe")
                                                              : "";
  }

  /// "She did 15 questions today" tells what has happened, and asks for nothing.
  bool is_report() const {
    const bool is_done =
        std::ranges::adjacent_find(phrases_, [](const Token& verb, const Token& next) {
          return verb.is_any({"ask.give", "ask.quiz"}) && next.is("ask.done");
        }) != phrases_.end();
    return (is_done || has("ask.past")) && !has("ask.wish") && !has("ask.harder") &&
           !has("ask.easier");
  }

  /// "The teacher sets 10 questions a day".
  bool is_about_another() const {
    const auto verb = std::ranges::find_if(phrases_, [](const Token& token) {
      return token.is_any({"ask.give", "ask.quiz", "ask.send", "ask.subscription"});
    });
    const bool has_subject =
        verb != phrases_.end() && has_any(clause_up_to(*verb), {"ask.someone", "ask.child"});
    return has_subject && !has("ask.wish") && !has("ask.harder") && !has("ask.easier");
  }

  Tokens clause_up_to(const Token& token) const {
    const Token* start = &token;
    while (!at(start, -1).is_punctuation()) --start;
    return {start, &token};
  }

  const Token& at(const Token* token, std::ptrdiff_t offset) const {
    return beside(phrases_, *token, offset);
  }

  const Token* find(Sense sense) const { return reading::find(phrases_, sense); }

  bool has(Sense sense, Tolerance tolerance = much) const {
    return unknown_ <= tolerance && find(sense) != nullptr;
  }

  /// Whether "no" or "don't" stands before the cue, in its clause.
  bool is_refused(Sense sense) const {
    const Token* cue = find(sense);
    for (std::ptrdiff_t offset = 0; cue != nullptr && !at(cue, offset).is_punctuation(); --offset) {
      const Token& before = at(cue, offset);
      if (offset < 0 && before.is_any({"ask.hint", "ask.answer", "ask.stuck"})) break;
      if (before.is("ask.not")) return true;
    }
    return false;
  }

  std::optional<Meaning> subscription() const {
    const bool is_daily =
        has("ask.every_day") ||
        (find("ask.days") != nullptr &&
         has_any(phrases_, {"ask.subscription", "ask.send", "ask.cancel", "ask.puzzle"}));
    const bool names_it = has("ask.subscription", some) && (is_daily || unknown_ <= little);
    const bool asks_for_it =
        has("ask.send", numbers_.empty() ? little : some) ||
        (has("ask.puzzle", some) && (!has("ask.daily") || has("ask.cancel") || !numbers_.empty()));
    if (find("ask.days") != nullptr && is_daily && !is_report()) return intent::Subscribe{};
    if (!names_it && !(is_daily && asks_for_it)) return std::nullopt;
    if (has("ask.cancel") || is_refused("ask.send") || is_refused("ask.every_day") ||
        (names_it && has("ask.not")))
      return intent::Unsubscribe{};
    // "Give me the daily puzzle" wants just today's.
    if (!names_it && has("ask.daily") &&
        (find("ask.daily")->is("ask.puzzle") || at(find("ask.daily"), 1).is("ask.puzzle")) &&
        numbers_.empty())
      return std::nullopt;
    // In "he is home at 4, remind me at 6", the time is the one in the request's own clause.
    const Token* request =
        find("ask.every_day") != nullptr ? find("ask.every_day") : phrases_.data();
    const Tokens own(clause_up_to(*request).data(), &phrases_.back() + 1);
    auto schedule = read_loose_schedule(
        count_digits(own) > 0 && count_digits(own) < count_digits(phrases_) ? own : phrases_,
        context_);
    if (auto* complaint = std::get_if<Complaint>(&schedule)) {
      // In "daily puzzle 1089 was hard", the number is no time.
      return names_it || has("ask.send") ? std::optional<Meaning>(*complaint) : std::nullopt;
    }
    auto& wish = std::get<intent::Subscribe>(schedule);
    // "Remind me", alone, is as likely a wish for a hint.
    return is_daily || wish.time_of_day ? std::optional<Meaning>(std::move(wish)) : std::nullopt;
  }

  /// "Last week's leaderboard" is told which rankings there are.
  std::optional<Meaning> ranking() const {
    if (!has("command.top") || has("ask.greeting") ||
        (unknown_ <= little && !has_any(phrases_, {"option", "ask.ordinal"})))
      return std::nullopt;
    return no_such_ranking(phrases_, context_);
  }

  std::optional<Meaning> daily() const {
    if (!has("ask.daily", some) || !has("ask.puzzle")) return std::nullopt;
    return intent::Daily{};
  }

  std::optional<Meaning> card_values() const {
    const auto is_card = [](const Token& token) {
      return token.is("ask.card") && token.text != "a";
    };
    if (!has("ask.worth", some) || std::ranges::none_of(phrases_, is_card)) return std::nullopt;
    return Help{.topic = "cards"};
  }

  std::optional<Meaning> tips() const {
    if (!has("ask.tips", some)) return std::nullopt;
    return Help{.topic = "tips"};
  }

  std::optional<game::Level> level() const {
    if (has("ask.harder")) return game::Level::hard;
    if (has("ask.easier")) return game::Level::easy;
    for (const Token& token : phrases_) {
      const auto named = level_of(token);
      if (named == game::Level::hard && at(&token, -1).is("ask.not")) return game::Level::easy;
      if (named && named != game::Level::any) return named;
    }
    return has("ask.child") ? std::optional(game::Level::kids) : std::nullopt;
  }

  std::optional<Meaning> worksheet() const {
    if (!has("ask.print", has("ask.puzzle") ? much : little) || is_refused("ask.print"))
      return std::nullopt;
    intent::Worksheet sheet{level()};
    for (const Token* number : numbers_) {
      if (at(number, 1).is("ask.child") || number->doubtful || number->whole() == 1) continue;
      sheet.hands = std::clamp(number->whole(), 1, intent::max_worksheet_hands);
    }
    return sheet;
  }

  std::optional<Meaning> request_to_play() const {
    if (has("ask.way") || has("ask.hint") || has("ask.answer") || has("ask.explain") ||
        has("ask.which") || has("ask.daily") || place() ||
        (has("ask.stuck") && !has_any(phrases_, {"ask.easier", "ask.other", "ask.quiz"}))) {
      return std::nullopt;
    }
    const auto wanted = level();
    const bool has_object = has("ask.puzzle") || (wanted && !has("ask.child"));
    const bool asks =
        has("ask.quiz", has_object || has("ask.child") ? much : little) ||
        (has_object && (has("ask.give", some) || has("ask.tell", none))) ||
        (has("ask.puzzle", little) && (has("ask.other") || wanted || !numbers_.empty())) ||
        has("ask.harder", little) || has("ask.easier", little);
    if (!asks || is_refused("ask.quiz") || is_refused("ask.give")) return std::nullopt;

    // Only a wish for something else ends the open round.
    intent::Play play{.level = wanted,
                      .instead = (wanted && has("ask.give")) || has("ask.easier") ||
                                 has("ask.harder") || has("ask.other")};
    if (has("ask.practice")) play.mode = game::ModeName::practice;
    if (has("ask.several")) play.rounds = several_rounds;
    for (const Token* number : numbers_) {
      // An age or a time counts no rounds.
      const Token& noun = at(number, 1);
      const bool counts_rounds =
          noun.is_any({"ask.puzzle", "talk.round", "level", "hand.counter", "ask.other",
                       "ask.easier", "ask.harder", "ask.practice"}) ||
          at(number, 2).is("ask.puzzle") || at(number, -1).text == "-" ||
          (!number->is_24() && noun.is_punctuation() &&
           at(number, -1)
               .is_any({"ask.quiz", "ask.give", "ask.target", "ask.someone", "talk.filler"}) &&
           !at(number, -1).is(Symbol::equals));
      if (!counts_rounds || noun.is("ask.child")) continue;
      // "The question wants 12" counts no questions.
      const bool is_aim =
          has("ask.instead") || (at(number, -1).is("ask.target") && at(number, 1).is_punctuation());
      if (number == target() && is_aim) return std::nullopt;
      if (!number->is_whole() || number->whole() < 1 || at(number, -1).text == "-" ||
          number->whole() > intent::max_match_rounds) {
        return Complaint{"complaint.rounds", {{"max", std::to_string(intent::max_match_rounds)}}};
      }
      play.rounds = std::max(play.rounds, number->whole());
      play.instead = play.instead || number->whole() > 1;
    }
    return play;
  }

  /// The place that the token names, as in "the second one" or "number 2".
  std::optional<int> place_at(const Token& token) const {
    if (token.is(Symbol::line_break)) return std::nullopt;
    const Token& next = at(&token, 1);
    const auto ordinal = token.cue != nullptr ? token.cue->member_of("ask.ordinal") : "";
    if (next.is_any({"ask.step", "ask.several"})) return std::nullopt;
    if (ordinal == "last" && next.unknown < 2) return intent::last_solution;
    if (ordinal.size() == 1 && next.unknown < 2) return ordinal.front() - '0';
    const Token& before = at(&token, at(&token, -1).is(Symbol::open) ? -2 : -1);
    const bool is_numbered = before.is_any({"ask.ordinal.before", "ask.way", "ask.question"}) ||
                             before.text == "#" || before.text == "Q" || before.text == "q" ||
                             next.is("ask.question") ||
                             (next.is("ask.ordinal.after") && !next.spaced);
    // After a page, "explain 2" and "steps for b" need no word for a question.
    const bool is_on_page = context_.situation.has_page && !has("ask.instead") &&
                            !before.is("target.verb") &&
                            (next.is("ask.question") || !next.is_any({"ask.way", "ask.counter"}));
    const int letter = token.text.size() == 1 ? (token.text[0] | ' ') - 'a' + 1 : 0;
    if (is_on_page && letter >= 1 && letter <= 8 &&
        (letter > 1 || is_numbered || next.is_punctuation()))
      return letter;
    const bool is_bare = is_on_page && token.is_digits() && !next.is("ask.question") &&
                         token.whole() <= king &&
                         has_any(phrases_, {"ask.explain", "ask.hint", "ask.why", "ask.wrong"});
    if (!token.is_whole() || token.form == Form::card || token.whole() == 0) return std::nullopt;
    const bool is_counted =
        next.is("ask.question") && !before.is_any({"ask.ordinal.before", "time.until"}) && !is_bare;
    return (is_numbered && !is_counted) || is_bare ? std::optional(token.whole()) : std::nullopt;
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

  /// The one number of "what about 10?".
  const Token* target() const {
    const Token* found = nullptr;
    for (const Token* number : numbers_) {
      const bool counts = at(number, 1).is("ask.way") || at(number, 1).is("ask.counter") ||
                          at(number, 1).is("ask.step");
      if (counts || at(number, -1).is("ask.ordinal.before") ||
          (number->is_24() && numbers_.size() > 1))
        continue;
      if (number->form != Form::digits && number->form != Form::decimal && number->value == 1)
        continue;
      if (found != nullptr) return nullptr;
      found = number;
    }
    if (found == nullptr) return nullptr;
    return has("ask.target", some) || at(found, -1).is(Symbol::equals) ? found : nullptr;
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

  std::optional<Meaning> follow_up() const {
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
      const bool is_negative = at(number, -1).is(Symbol::minus) && !number->spaced;
      const Listed listed{.token = number,
                          .written = {is_negative ? number - 1 : number, number + 1}};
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

  std::optional<Meaning> small_talk() const {
    if (has("ask.thanks", some) || has("ask.fine", none)) return Help{.topic = "thanks"};
    if (has("ask.greeting", little)) return Help{.topic = "greeting"};
    return std::nullopt;
  }

  Tokens phrases_;
  const Context& context_;
  std::vector<const Token*> numbers_;
  int unknown_ = 0;
};

}  // namespace

std::optional<Candidate> recognise_talk(const Context& context) { return Talk(context).read(); }

}  // namespace bot24::reading
