#include "bot/reading/recognisers/command_parsers.hpp"

#include <fmt/format.h>

#include <utility>

#include "bot/chat/text.hpp"
#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/reading/recognisers/request.hpp"
#include "bot/reading/tokens/folding.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

bool names_mode(const Token& token) {
  return std::ranges::any_of(wording::mode_keys,
                             [&](const auto& key) { return token.is_listed_at(key.first); });
}

bool lists(const Command& command, std::string_view key) {
  const auto is_listed = [&](const Token& token) { return token.is_listed_at(key); };
  return std::ranges::any_of(command.before, is_listed) ||
         std::ranges::any_of(command.after, is_listed);
}

bool names_target(const Token& token) {
  return token.is("option.target") || token.is(Symbol::equals) ||
         (token.is("target.verb") && !token.is("command.play"));
}

bool adds_nothing(const Command& command, const Token& token) {
  return is_padding(token) || token.is_24() || token.doubtful || token.is("talk.round") ||
         token.member_of("command") == command.name;
}

/// All from the first token that does not belong to the command.
template <class Predicate>
Tokens leftovers(const Command& command, const Predicate& belongs) {
  return {std::ranges::find_if_not(command.after, belongs), command.after.end()};
}

std::optional<Meaning> unless_left_over(const Command& command, const Context& context,
                                        Tokens extra, Meaning meaning) {
  if (extra.empty()) return meaning;
  if (!command.slashed) return std::nullopt;
  const std::string& word = context.word(fmt::format("command.{}", command.name));
  return Complaint{
      "complaint.unexpected", {{"command", word}, {"text", context.quote(extra)}}, {word}};
}

bool is_from_1_to(const Token& number, int most) {
  return number.is_whole() && number.whole() >= 1 && number.whole() <= most;
}

/// The count is the first number, or null.
std::pair<std::optional<game::Level>, const Token*> level_and_count_in(const Command& command) {
  std::optional<game::Level> level;
  const Token* count = nullptr;
  for (const Tokens side : {command.before, command.after}) {
    for (const Token& token : side) {
      if (const auto named = level_of(token)) level = named;
      if (count == nullptr && token.is_number() && !token.doubtful) count = &token;
    }
  }
  return {level, count};
}

/// As in `top last week` or `top 3 weeks ago`.
std::optional<Meaning> read_earlier_week(const Command& command, const Context& context) {
  const Token* count = nullptr;
  if (lists(command, "option.weeks_ago")) {
    const auto number = std::ranges::find_if(command.after, &Token::is_number);
    if (number == command.after.end() || !is_from_1_to(*number, intent::max_weeks_ago))
      return Complaint{"complaint.weeks_ago", {{"max", std::to_string(intent::max_weeks_ago)}}};
    count = &*number;
  }
  const int by_word = lists(command, "option.two_weeks_ago") ? 2 : 1;
  const Tokens extra = leftovers(command, [&](const Token& token) {
    return &token == count || names_earlier_week(token) || adds_nothing(command, token);
  });
  return unless_left_over(
      command, context, extra,
      intent::Top{game::Period::week, count != nullptr ? count->whole() : by_word});
}

/// A month and a day, perhaps after a year, as in `2026-12-25`, `12/25` or `12月25日`.
std::optional<intent::Daily> read_date(Tokens tokens) {
  std::vector<int> parts;
  for (const Token& token : tokens) {
    if (token.is_digits()) {
      parts.push_back(token.whole());
    } else if (!token.can_separate() && !token.is("option.date")) {
      return std::nullopt;
    }
  }
  constexpr int largest_year = 9999;
  if (parts.size() < 2 || parts.size() > 3 || std::ranges::max(parts) > largest_year ||
      std::ranges::max(parts.back(), parts[parts.size() - 2]) > 31)
    return std::nullopt;
  const auto day = std::chrono::month(parts[parts.size() - 2]) / parts.back();
  if (!day.ok()) return std::nullopt;
  if (parts.size() == 2) return intent::Daily{.day_of_year = day};
  return intent::Daily{game::Date{std::chrono::year(parts.front()) / day}};
}

std::optional<Meaning> read_own_hand(intent::Play play, Tokens tokens, const Context& context) {
  HandReading hand =
      read_hand(tokens, {.command = "command.play", .commanded = true, .four_only = true}, context);
  if (auto* complaint = std::get_if<Complaint>(&hand)) return std::move(*complaint);
  if (auto* exercise = std::get_if<game::Exercise>(&hand)) {
    if (exercise->puzzle.numbers.front() < 0) return Complaint{"complaint.negative_in_round"};
    play.own_hand = std::move(exercise->puzzle);
  }
  return play;
}

/// As the head of a worksheet has: `Name: Ann  Class: 4`.
bool has_more_fields(Tokens words) {
  return (has(words, Symbol::line_break) || has(words, Symbol::colon)) && count_digits(words) > 0;
}

/// "Name two ways", "Nick has 8 marbles" and "call me later" only begin like the command.
bool is_surely_a_name(const Command& command, Tokens words, bool has_colon) {
  if (command.slashed || words.empty()) return true;
  const auto count = [&](auto test) { return std::ranges::count_if(words, test); };
  if (has_colon) return true;
  if (word_size(command.word->text) == 0) return words[0].spaced || !has(words, "ask.asking");
  const bool opens_sentence = is_capital(command.word->text.front());
  const auto is_everyday = [&](const Token& token) {
    const bool is_small_word = word_size(token.text) > 1 && !is_capital(token.text.front());
    return is_small_word && (opens_sentence || token.is_any({"ask", "period", "option", "number"}));
  };
  const bool is_one_word = count(&Token::spaced) == 1 && !command.word->is("ask.subscription");
  return is_one_word || (count(is_everyday) == 0 && count(&Token::is_digits) < 3);
}

}  // namespace

std::optional<game::Level> level_of(const Token& token) {
  for (const auto& [key, level] : wording::level_keys) {
    if (token.is_listed_at(key)) return level;
  }
  return std::nullopt;
}

bool names_earlier_week(const Token& token) {
  return token.is_listed_at("option.last_week") || token.is_listed_at("option.two_weeks_ago") ||
         token.is_listed_at("option.weeks_ago");
}

std::optional<game::Series> series_in(Tokens tokens) {
  for (const Token& token : tokens) {
    // An easy puzzle is better served by the kids' than by one that may be very hard.
    if (const auto level = level_of(token))
      return game::rules_of(level == game::Level::easy ? game::Level::kids : *level).daily;
  }
  return std::nullopt;
}

std::optional<Meaning> read_bare(const Command& command, const Context& context, Meaning meaning,
                                 std::initializer_list<Sense> senses) {
  const Tokens extra = leftovers(command, [&](const Token& token) {
    return adds_nothing(command, token) || token.is_any(senses);
  });
  return unless_left_over(command, context, extra, std::move(meaning));
}

std::optional<Meaning> read_solve(const Command& command, const Context& context) {
  const bool is_alone = trimmed(command.after).empty();
  if (is_alone && (command.name.empty() || command.has("game.name"))) {
    const bool is_only_number = command.name.empty() && !command.word->is("game.name");
    if (!is_only_number || command.slashed) return intent::Play{};
  }
  // The word stays, since it may also introduce a target.
  const Tokens tokens(command.name.empty() ? command.after.data() : command.word,
                      command.after.data() + command.after.size());
  const HandRequest request{.commanded = command.slashed || !has_unknown_word(command.after)};
  if (auto meaning = read_request(tokens, request, context)) return meaning;
  if (command.name.empty() || !(is_alone || command.slashed)) return std::nullopt;
  if (command.name == "check") return Complaint{"complaint.no_answer"};
  return Complaint{
      "complaint.no_hand", {}, {fmt::format("{} 3 3 8 8", context.word("command.solve"))}};
}

std::optional<Meaning> read_steps(const Command& command, const Context& context) {
  return read_request(command.after, {"command.steps", true}, context);
}

std::optional<Meaning> read_hint(const Command& command, const Context& context) {
  return read_request(command.after, {"command.hint", true}, context);
}

std::optional<Meaning> read_undo(const Command& command, const Context& context) {
  intent::Undo undo{command.name == "start_over" ? game::max_steps + 1 : 1};
  const Tokens extra = leftovers(command, [&](const Token& token) {
    const bool is_count = token.is_whole() && token.whole() > 0 &&
                          std::cmp_less_equal(token.whole(), game::max_steps);
    if (is_count) undo.steps = static_cast<std::size_t>(token.whole());
    return is_count || token.is_any({"ask.step", "command.steps", "ask.glue"}) ||
           adds_nothing(command, token);
  });
  return unless_left_over(command, context, extra, undo);
}

std::optional<Meaning> read_stuck(const Command& command, const Context& context) {
  // In a group everyone sees a hint, so a sigh does not ask for one.
  return context.situation.group ? std::nullopt : read_remark(command, context);
}

std::optional<Meaning> read_remark(const Command& command, const Context& context) {
  return read_bare(command, context, Ask{Ask::Wants::hint}, {"command.hint", "command.answer"});
}

std::optional<Meaning> read_play(const Command& command, const Context& context) {
  intent::Play play;
  if (command.word->is("command.practice")) play.mode = game::ModeName::practice;
  for (const auto& [key, mode] : wording::mode_keys) {
    if (lists(command, key)) play.mode = mode;
  }
  for (const Token& token : command.before) {
    if (const auto level = level_of(token)) play.level = level;
  }
  // With a hand of its own, the target is read with the hand.
  const bool has_hand = count_digits(command.after) >= cards_in_hand;
  std::vector<const Token*> numbers;
  const Token* aim = nullptr;
  for (const Token& token : command.after) {
    if (const auto level = level_of(token)) {
      play.level = level;
    } else if (names_target(token)) {
      if (!has_hand && numbers.size() < 2) aim = &token;
    } else if (token.is_number() && aim != nullptr) {
      const Listed target = signed_number(command.after, token);
      if (auto complaint = fault_in_target(target, context)) return std::move(*complaint);
      play.target = token.whole();
      aim = nullptr;
    } else if (token.is_number()) {
      numbers.push_back(&token);
    } else if (token.is(Symbol::word) && !is_padding(token) && !names_mode(token) &&
               !token.is("talk.round") && !token.is("command.play") &&
               token.member_of("hand").empty()) {
      if (!command.slashed && std::ranges::count_if(command.after, &Token::is_number) > 1) {
        return std::nullopt;
      }
      const Tokens rest(&token, &command.after.back() + 1);
      return Complaint{
          "complaint.play",
          {{"text", context.quote(rest)}},
          {context.word("command.play"),
           fmt::format("{} {} 5", context.word("command.play"), context.word("level.hard"))}};
    }
  }
  if (aim != nullptr && !command.has("game.name")) {
    const auto example =
        fmt::format("{} {} 36", context.word("command.play"), context.word("option.target"));
    return Complaint{"complaint.no_target", {}, {example}};
  }
  if (numbers.size() < cards_in_hand) {
    std::erase_if(numbers, [](const Token* token) { return token->doubtful || token->is_24(); });
  }
  if (numbers.empty()) return play;
  const Token& count = *numbers.front();
  if (numbers.size() > 1 || (count.form == Form::digits && count.text.size() >= cards_in_hand)) {
    return read_own_hand(play, command.after, context);
  }
  const Token& unit =
      token_at(command.after, static_cast<std::size_t>(&count - command.after.data()) + 1);
  if (unit.is("hand.things") || unit.is("hand.card_counter")) {
    if (count.value == cards_in_hand) return play;
    return Complaint{"complaint.cards_in_round", {}, {context.word("command.play")}};
  }
  const bool is_negative = (&count - 1)->is(Symbol::minus);
  if (is_negative || !is_from_1_to(count, intent::max_match_rounds)) {
    return Complaint{"complaint.rounds", {{"max", std::to_string(intent::max_match_rounds)}}};
  }
  play.rounds = count.whole();
  return play;
}

std::optional<Meaning> read_practice(const Command& command, const Context& context) {
  if (command.has("command.worksheet")) return read_worksheet(command, context);
  if (command.has("command.review")) return read_review(command, context);
  return read_play(command, context);
}

std::optional<Meaning> read_review(const Command& command, const Context& context) {
  if (command.has("command.worksheet")) return read_worksheet(command, context);
  return read_bare(command, context, intent::Play{.mode = game::ModeName::review},
                   {"command.practice", "command.review"});
}

std::optional<Meaning> read_worksheet(const Command& command, const Context& context) {
  intent::Worksheet sheet{.of_missed = command.word->is("ask.missed") || command.has("ask.missed")};
  const auto [level, count] = level_and_count_in(command);
  sheet.level = level;
  const Tokens extra = leftovers(command, [&, number = count](const Token& token) {
    return &token == number || level_of(token) || token.is("command.practice") ||
           token.is("command.worksheet") || token.is("talk.to") || token.is("option.questions") ||
           token.is("ask.missed") || adds_nothing(command, token);
  });
  if (extra.empty() && count != nullptr) {
    if (!is_from_1_to(*count, intent::max_worksheet_hands)) {
      return Complaint{"complaint.worksheet",
                       {{"max", std::to_string(intent::max_worksheet_hands)}}};
    }
    sheet.hands = count->whole();
  }
  return unless_left_over(command, context, extra, sheet);
}

std::optional<Meaning> read_daily(const Command& command, const Context& context) {
  if (command.has("command.top") && command.name == "daily") {
    const bool is_period = command.word->is("option.today");
    return read_bare(
        command, context,
        is_period ? game::Intent{intent::Top{game::Period::today}} : intent::DailyTop{},
        {"command.top"});
  }
  const auto is_level = [](const Token& token) { return level_of(token) || is_padding(token); };
  auto dated = read_date(trimmed(command.after, is_level));
  intent::Daily daily = dated.value_or(intent::Daily{});
  daily.series = series_in(context.tokens);
  if (dated) return daily;
  const auto says = [&](Sense sense) { return command.word->is(sense) || command.has(sense); };
  if (says("command.yesterday")) daily.days_ago = game::one_day;
  if (says("option.two_days_ago")) daily.days_ago = 2 * game::one_day;
  if (says("option.tomorrow")) daily.days_ago = -game::one_day;

  const Token* number = nullptr;
  const Tokens extra = leftovers(command, [&](const Token& token) {
    if (number == nullptr && token.is_digits()) number = &token;
    // Taken for a follow-up, "yesterday's answer" would give up today's.
    if (token.is("command.answer")) return daily.days_ago.count() != 0;
    return &token == number || token.is("command.yesterday") || token.is("command.daily") ||
           token.is("option.tomorrow") || token.is("option.number") || level_of(token) ||
           token.is("hand.plural") || adds_nothing(command, token);
  });
  // The largest is still a date.
  constexpr int largest = 999'999;
  if (number != nullptr) daily.date = game::date_of_daily(std::min(number->whole(), largest));
  return unless_left_over(command, context, extra, daily);
}

std::optional<Meaning> read_next(const Command& command, const Context& context) {
  if (std::ranges::any_of(command.after, is_option)) return read_play(command, context);
  return read_bare(command, context, intent::Next{.is_rematch = command.name == "rematch"});
}

std::optional<Meaning> read_challenge(const Command& command, const Context& context) {
  if (command.has("command.standings") || command.has("command.top"))
    return read_standings(command, context);
  const auto [level, count] = level_and_count_in(command);
  const Tokens extra = leftovers(command, [&, number = count](const Token& token) {
    return &token == number || level_of(token) || token.is("option.questions") ||
           adds_nothing(command, token);
  });
  intent::Challenge challenge{level};
  if (extra.empty() && count != nullptr) {
    if (!is_from_1_to(*count, intent::max_match_rounds))
      return Complaint{"complaint.challenge", {{"max", std::to_string(intent::max_match_rounds)}}};
    challenge.hands = count->whole();
  }
  return unless_left_over(command, context, extra, challenge);
}

std::optional<Meaning> read_standings(const Command& command, const Context& context) {
  return read_bare(command, context, intent::Standings{},
                   {"command.standings", "command.top", "command.challenge"});
}

std::optional<Meaning> read_membership(const Command& command, const Context& context) {
  return read_bare(command, context, intent::Membership{.joins = command.name == "join_league"});
}

std::optional<Meaning> read_give_up(const Command& command, const Context& context) {
  const Tokens extra =
      leftovers(command, [&](const Token& token) { return adds_nothing(command, token); });
  if (!extra.empty() && command.slashed) {
    if (auto meaning = read_request(extra, {.commanded = true}, context)) return meaning;
  }
  return unless_left_over(command, context, extra, intent::Skip{.asks_for_answer = true});
}

std::optional<Meaning> read_cannot(const Command& command, const Context& context) {
  auto meaning = read_give_up(command, context);
  auto* wanted = meaning ? std::get_if<game::Intent>(&*meaning) : nullptr;
  if (auto* skip = std::get_if<intent::Skip>(wanted)) skip->is_stuck = true;
  return meaning;
}

std::optional<Meaning> read_stats(const Command& command, const Context& context) {
  const auto names_another = [](const Token& token) {
    return token.is(Symbol::mention) && token.spaced;
  };
  if (std::ranges::none_of(command.after, names_another))
    return read_bare(command, context, intent::Stats{has(context.tokens, "ask.week")},
                     {"ask.week"});
  return Complaint{
      "complaint.own_stats", {}, {context.word("command.stats"), context.word("command.top")}};
}

Complaint no_such_ranking(Tokens typed, const Context& context) {
  const auto& word = context.word("command.top");
  return {"complaint.top",
          {{"text", context.quote(typed)}, {"max", std::to_string(intent::ranking_length)}},
          {word, fmt::format("{} {}", word, context.word("option.week"))}};
}

std::optional<Meaning> read_top(const Command& command, const Context& context) {
  if (command.has("command.challenge")) return read_standings(command, context);
  if (std::ranges::any_of(context.tokens, names_earlier_week))
    return read_earlier_week(command, context);
  // "Today" alone is both a period and the daily puzzle.
  const auto names_daily = [](const Token& token) {
    return token.is("command.daily") && !token.is("option.today");
  };
  if (std::ranges::any_of(command.after, names_daily)) {
    return read_bare(command, context, intent::DailyTop{}, {"command.daily"});
  }
  const Tokens extra = leftovers(command, [&](const Token& token) {
    if (token.is_number()) return command.after.size() == 1;
    const auto is_its_word = [&](const auto& key) { return token.is_listed_at(key.first); };
    return std::ranges::any_of(wording::period_keys, is_its_word) ||
           token.is_any({"option.all", "command.top"}) || adds_nothing(command, token);
  });
  const Token& number = token_at(command.after, 0);
  const bool is_too_long = extra.empty() && number.is_number() && !number.is_24() &&
                           number.whole() > intent::ranking_length;
  if (is_too_long) return no_such_ranking(command.after, context);
  intent::Top top;
  for (const auto& [key, period] : wording::period_keys) {
    if (lists(command, key) || command.word->is_listed_at(key)) top.period = period;
  }
  return unless_left_over(command, context, extra, top);
}

std::optional<Meaning> read_unsubscribe(const Command& command, const Context& context) {
  return read_bare(command, context, intent::Unsubscribe{}, {"command.daily", "level"});
}

std::optional<Meaning> read_name(const Command& command, const Context& context) {
  const Token* last = command.word;
  for (const Token& token : command.after) {
    const bool is_handle = token.is(Symbol::mention) && command.slashed;
    if (token.spaced || !(token.is_punctuation() || is_handle)) break;
    last = &token;
  }
  std::string name = chat::tidy_name(context.text_after(*last));
  if (name.empty()) return Complaint{"complaint.no_name"};
  const Tokens words(last + 1, command.after.data() + command.after.size());
  if (!command.slashed && has_more_fields(words)) return std::nullopt;
  if (is_surely_a_name(command, words, last != command.word)) return intent::Name{std::move(name)};
  if (std::ranges::count_if(words, &Token::spaced) > 4) return std::nullopt;
  return Complaint{
      "complaint.name_or_sentence", {{"text", name}}, {context.word("command.name") + ": " + name}};
}

std::optional<Meaning> read_confirmable(const Command& command, const Context& context,
                                        Meaning meaning) {
  const Tokens extra = leftovers(
      command, [](const Token& token) { return is_padding(token) || token.is("option.confirm"); });
  return unless_left_over(command, context, extra, std::move(meaning));
}

std::optional<Meaning> read_help(const Command& command, const Context& context) {
  const Token* page = find(command.after, "ask.topic");
  const auto topic =
      page != nullptr && page->cue != nullptr ? page->cue->member_of("ask.topic") : "";
  const Help help = topic.empty() ? Help{} : Help{.topic = topic};
  return command.slashed ? help : read_bare(command, context, help, {"ask.topic"});
}

}  // namespace bot24::reading
