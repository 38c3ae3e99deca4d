#include "tests/reading/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/homework.hpp"
#include "bot/wording/weekdays.hpp"

namespace bot24::test {
namespace {

using namespace game;

std::string shown(const auto& value) { return fmt::to_string(value); }
std::string shown(Level level) { return name_of(level); }
std::string shown(Listen listen) { return name_of(listen); }
std::string shown(std::chrono::minutes time) {
  return fmt::format("{}:{:02}", time.count() / 60, time.count() % 60);
}
std::string shown(const Puzzle& puzzle) {
  const std::string numbers = fmt::to_string(fmt::join(puzzle.numbers, " "));
  return puzzle.target == usual_target ? numbers : fmt::format("{} = {}", numbers, puzzle.target);
}

std::string shown(const Exercise& exercise) {
  const solver::Restrictions& rules = exercise.restrictions;
  const auto said = [](bool applies, const std::string& words) {
    return applies ? " " + words : "";
  };
  return shown(exercise.as_set()) + said(rules.ordered, "ordered") +
         said(rules.no_brackets, "no-brackets") + said(rules.no_fractions, "no-fractions") +
         said(exercise.puzzle.powers, "powers") +
         said(!rules.operators.empty(), "only " + rules.operators) +
         said(!rules.required.empty(), "with " + rules.required) + said(rules.subset, "subset") +
         said(rules.nearest, "nearest") + said(rules.missing_card, "missing-card") +
         said(!rules.frame.empty(), rules.frame);
}

template <typename Value>
std::string part(std::string_view label, const std::optional<Value>& value) {
  return value ? fmt::format(" {}{}", label, shown(*value)) : "";
}

template <typename Value>
std::string part(std::string_view label, const std::vector<Value>& values) {
  return values.empty() ? "" : fmt::format(" {} {}", label, fmt::join(values, " "));
}

std::string series_part(std::optional<Series> series) {
  return series ? " " + name_of(*series) : "";
}

std::string days_part(Weekdays days) {
  return days == every_day ? ""
                           : fmt::format(" days {}", fmt::join(wording::day_numbers(days), ""));
}

struct Describer {
  const reading::Situation& situation;

  template <typename... Alternatives>
  std::string operator()(const std::variant<Alternatives...>& choice) const {
    return std::visit(*this, choice);
  }

  std::string operator()(reading::Silence) const { return "silence"; }
  std::string operator()(reading::Help help) const {
    if (!help.asked) return help.topic == "all" ? "not understood" : "other maths";
    return std::string(help.topic == "all" ? "help" : help.topic);
  }
  std::string operator()(const reading::FollowUp& words) const {
    const intent::Ask& asked = words.ask;
    constexpr std::array wishes{"solutions", "others", "working", "hint",
                                "answer",    "rescue", "working", "mistake"};
    const StatedRules& rules = asked.rules;
    return fmt::format("follow-up {}", wishes.at(static_cast<std::size_t>(asked.wants))) +
           part("#", asked.place) + part("= ", asked.target) + part("ordered ", rules.ordered) +
           part("no-brackets ", rules.no_brackets) + part("no-fractions ", rules.no_fractions) +
           part("powers ", rules.powers) + part("only ", rules.operators) +
           part("with ", rules.required) + part("subset ", rules.subset) +
           part("nearest ", rules.nearest);
  }
  std::string operator()(const reading::Complaint& complaint) const {
    for (const auto& catalogue : catalogues().all()) {
      const std::string text = catalogue.say(complaint.key, complaint.arguments);
      for (const auto& name : wording::placeholders_in(catalogue.texts().at(complaint.key))) {
        if (std::ranges::count(complaint.arguments, name, &wording::Arguments::value_type::first) ==
            0) {
          return "a gap in " + text;
        }
      }
    }
    return complaint.key;
  }

  std::string operator()(const intent::Ask& ask) const {
    std::string text = ask.exercises.size() > 1 ? "each" : "solve";
    if (ask.wants == intent::Ask::Wants::working) text = "steps";
    if (ask.wants == intent::Ask::Wants::hint) text = "hint";
    for (const auto& exercise : ask.exercises)
      text += (ask.exercises.size() > 1 ? "; " : " ") + shown(exercise);
    return text + (ask.hint_level > 1 ? " #" + shown(ask.hint_level) : "");
  }
  std::string operator()(const intent::Answer& answer) const {
    const auto& hand = situation.open_hand ? situation.open_hand : situation.recent_hand;
    return (*this)(hand ? judge(answer.attempt, {.numbers = *hand}) : check(answer.attempt, false));
  }
  std::string operator()(const intent::MarkPage& page) const {
    std::string text = "mark";
    for (const auto& marked : mark_answers(page, {}, false).marks) {
      text += fmt::format("; {} {}{}", marked.number,
                          marked.has_hand ? shown(marked.exercise) + " " : "",
                          marked.is_right ? "right" : "wrong");
    }
    return text;
  }
  std::string operator()(const intent::Play& play) const {
    return "play" + part("", play.level) + (play.rounds > 1 ? " x" + shown(play.rounds) : "") +
           (play.mode == game::ModeName::find_all ? " all" : "") +
           (play.mode == game::ModeName::practice ? " practice" : "") +
           (play.mode == game::ModeName::review ? " review" : "") +
           (play.mode == game::ModeName::first_wins ? " race" : "") + part("", play.own_hand) +
           (play.target == game::usual_target ? "" : " for " + shown(play.target));
  }
  std::string operator()(intent::Next next) const { return next.is_rematch ? "rematch" : "next"; }
  std::string operator()(intent::Pause) const { return "pause"; }
  std::string operator()(intent::Resume) const { return "resume"; }
  std::string operator()(intent::Standings) const { return "standings"; }
  std::string operator()(intent::Membership wish) const {
    return wish.joins ? "join league" : "leave league";
  }
  std::string operator()(const intent::Receipt& receipt) const { return "receipt " + receipt.code; }
  std::string operator()(intent::Challenge wish) const {
    return "challenge" + part("", wish.level) + " x" + shown(wish.hands);
  }
  std::string operator()(intent::Impossible) const { return "impossible"; }
  std::string operator()(intent::Skip skip) const {
    if (skip.is_stuck) return "cannot";
    return skip.asks_for_answer ? "answer" : "skip";
  }
  std::string operator()(intent::Stop) const { return "stop"; }
  std::string operator()(intent::Top top) const {
    constexpr std::array periods{"top", "top week", "top today", "top month", "top last season"};
    return periods.at(static_cast<std::size_t>(top.period)) +
           (top.weeks_ago > 0 ? " -" + shown(top.weeks_ago) : "");
  }
  std::string operator()(intent::NewSeason wish) const {
    return wish.confirmed ? "season confirmed" : "season";
  }
  std::string operator()(intent::Stats stats) const {
    return stats.of_week ? "stats week" : "stats";
  }
  std::string operator()(const intent::Daily& daily) const {
    const std::string name = "daily" + series_part(daily.series);
    if (!daily.league.empty()) return name + " from " + daily.league;
    if (daily.date) return name + " #" + shown(DailyPuzzle{*daily.date}.number());
    return daily.days_ago.count() == 0 ? name
                                       : fmt::format("{} {:+}", name, -daily.days_ago.count());
  }
  std::string operator()(intent::DailyTop) const { return "top daily"; }
  std::string operator()(intent::Undo undo) const {
    return undo.steps == 1 ? "undo" : fmt::format("undo {}", undo.steps);
  }
  std::string operator()(intent::Guess guess) const { return "guess " + shown(guess.number); }
  std::string operator()(intent::Worksheet sheet) const {
    if (sheet.of_missed) return "worksheet missed";
    return "worksheet" + part("", sheet.level) + " x" + shown(sheet.hands);
  }
  std::string operator()(const intent::Subscribe& subscribe) const {
    return "subscribe" + series_part(subscribe.series) +
           days_part(subscribe.weekdays.value_or(every_day)) + (subscribe.adds_days ? " too" : "") +
           part("", subscribe.time_of_day) + part("", subscribe.zone);
  }
  std::string operator()(intent::Unsubscribe wish) const {
    return "unsubscribe" + days_part(wish.weekdays);
  }
  std::string operator()(intent::Room) const { return "room"; }
  std::string operator()(const intent::Set& set) const {
    const ChatSettings& values = set.values;
    std::string text = "set";
    const auto add = [&](std::string_view key, std::string_view label, const auto& value) {
      if (std::ranges::count(set.keys, key) > 0) text += fmt::format(" {} {}", label, shown(value));
    };
    add("language", "language", values.language.empty() ? "automatic" : values.language);
    add("level", "level", values.level);
    add("seconds", "seconds", values.seconds.value_or(-1));
    add("cards", "cards", values.highest_card);
    add("powers", "powers", values.powers);
    add("traps", "traps", values.traps);
    add("zone", "zone", values.zone);
    add("listen", "listen", values.listen);
    add("pause", "pause", values.pause.value_or(-1));
    add("start", "admins", values.admins_start);
    add("hours", "hours", shown(values.hours.from) + "-" + shown(values.hours.to));
    return text;
  }
  std::string operator()(const intent::Name& name) const { return "name " + name.name; }
  std::string operator()(intent::Forget forget) const {
    return forget.confirmed ? "forget confirmed" : "forget";
  }

  std::string operator()(const Right&) const { return "right"; }
  std::string operator()(const Unfinished& unfinished) const {
    std::string text = "unfinished";
    for (const Fraction& number : unfinished.remaining) text += ' ' + number.text();
    return text;
  }
  std::string operator()(const WrongValue& wrong) const {
    return "wrong value " + wrong.value.text();
  }
  std::string operator()(const WrongNumbers& wrong) const {
    return "wrong" + part("unused", wrong.unused) + part("overused", wrong.overused) +
           part("foreign", wrong.foreign);
  }
  std::string operator()(const WrongStep& wrong) const {
    return fmt::format("wrong step {} is {} not {}", wrong.step, wrong.value.text(),
                       wrong.claimed.text());
  }
  std::string operator()(const JoinedDigits& joined) const {
    return "wrong joined " + joined.number;
  }
  std::string operator()(Flaw flaw) const { return "wrong " + name_of(flaw); }
};

}  // namespace

reading::Reading read(std::string_view text, const reading::Situation& situation) {
  return reader().read(text, situation);
}

std::string outcome(std::string_view text, const reading::Situation& situation) {
  return Describer{situation}(read(text, situation).meaning);
}

}  // namespace bot24::test
