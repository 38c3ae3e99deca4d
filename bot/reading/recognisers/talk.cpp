#include "bot/reading/recognisers/talk.hpp"

#include <fmt/format.h>

#include "bot/reading/recognisers/command_parsers.hpp"
#include "bot/reading/recognisers/cues.hpp"
#include "bot/reading/recognisers/follow_up.hpp"
#include "bot/reading/recognisers/weekdays.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

/// What "a few" deals.
constexpr int several_rounds = 5;

class Talk : Cues {
 public:
  using Cues::Cues;

  std::optional<Candidate> read() const {
    for (const auto reader : {&Talk::subscription, &Talk::week, &Talk::card_values, &Talk::tips,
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
      return Candidate{std::move(*meaning), fit,
                       is_whole && !is_about_another() && !has("ask.days") ? "" : command};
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
    if (const auto* wish = intent_in<intent::Subscribe>(meaning))
      return command_for(*wish, context_);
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

  std::optional<Meaning> subscription() const {
    // A schedule with days of the week comes here without them.
    if (find("ask.days") != nullptr) return std::nullopt;
    const bool is_daily = has("ask.every_day");
    const bool names_it = has("ask.subscription", some) && (is_daily || unknown_ <= little);
    const bool asks_for_it =
        has("ask.send", numbers_.empty() ? little : some) ||
        (has("ask.puzzle", some) && (!has("ask.daily") || has("ask.cancel") || !numbers_.empty()));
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

  /// "How did she do this week?"
  std::optional<Meaning> week() const {
    const bool asks = has("ask.report") || trimmed(phrases_).size() == 1;
    if (!has("ask.week") || !asks || foreign_words(phrases_) > none || has("command.top"))
      return std::nullopt;
    return intent::Stats{.of_week = true};
  }

  std::optional<Meaning> daily() const {
    if (!has("ask.daily", some) || !has("ask.puzzle")) return std::nullopt;
    return intent::Daily{.series = has("ask.child") ? game::Series::kids : series_in(phrases_)};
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
    const bool of_missed = has("ask.missed");
    if (!has("ask.print", has("ask.puzzle") || of_missed ? much : little) ||
        is_refused("ask.print"))
      return std::nullopt;
    intent::Worksheet sheet{.level = level(), .of_missed = of_missed};
    for (const Token* number : numbers_) {
      if (at(number, 1).is("ask.child") || number->doubtful || number->whole() == 1) continue;
      sheet.hands = std::clamp(number->whole(), 1, intent::max_worksheet_hands);
    }
    return sheet;
  }

  /// An age or a time does not.
  bool counts_rounds(const Token* number) const {
    const Token& before = at(number, -1);
    const Token& noun = at(number, 1);
    if (noun.is("ask.child")) return false;
    if (noun.is_punctuation() && !number->is_24() && !before.is(Symbol::equals))
      return before.is_any({"ask.quiz", "ask.give", "ask.target", "ask.someone", "talk.filler"}) ||
             before.text == "-";
    return noun.is_any({"ask.puzzle", "talk.round", "level", "hand.counter", "ask.other",
                        "ask.easier", "ask.harder"}) ||
           at(number, 2).is("ask.puzzle");
  }

  std::optional<Meaning> request_to_play() const {
    if (has("ask.way") || has("ask.hint") || has("ask.answer") || has("ask.explain") ||
        has("ask.which") || has("ask.daily") || names_a_place(context_) ||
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
      if (!counts_rounds(number)) continue;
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

  std::optional<Meaning> follow_up() const { return read_follow_up(context_); }

  std::optional<Meaning> small_talk() const {
    if (has("ask.thanks", some) || has("ask.fine", none)) return Help{.topic = "thanks"};
    if (has("ask.greeting", little)) return Help{.topic = "greeting"};
    return std::nullopt;
  }
};

}  // namespace

std::optional<Candidate> recognise_talk(const Context& context) { return Talk(context).read(); }

}  // namespace bot24::reading
