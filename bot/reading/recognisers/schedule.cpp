#include "bot/reading/recognisers/command_parsers.hpp"

#include <fmt/format.h>

#include <optional>

#include "bot/game/daily/zone.hpp"
#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

bool is_schedule_padding(const Token& token) {
  return is_padding(token) || token.is("time.filler") || token.is("command.daily") ||
         token.is("setting.zone") || level_of(token) || token.is("hand.plural") ||
         token.is(Symbol::open) || token.is(Symbol::close);
}

Tokens bare(Tokens tokens) { return trimmed(tokens, is_schedule_padding); }

bool is_clock_number(const Token& token) { return token.is_number() && token.form != Form::card; }

/// Where the time starts. The numbers of `UTC+8:00` belong to the zone.
std::size_t find_time(Tokens tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if ((token.is(Symbol::plus) || token.is(Symbol::minus)) &&
        is_clock_number(token_at(tokens, i + 1))) {
      i += token_at(tokens, i + 2).is(Symbol::colon) ? 3 : 1;
    } else if (is_clock_number(token) || !token.member_of("period").empty() ||
               !token.member_of("minutes").empty()) {
      return i;
    }
  }
  return tokens.size();
}

/// Reads `8`, `8:30 pm`, `0830`, `half past eight`, `noon` and their like.
class ClockReader {
 public:
  explicit ClockReader(Tokens tokens) : tokens_(tokens) {}

  std::optional<minutes> run() {
    take_period();
    take_minutes_word();
    if (is_clock_number(peek())) take_numbers();
    take_period();
    if (!hour_ && (period_ == "noon" || period_ == "midnight")) hour_ = 12;
    return time_of_day();
  }

  std::size_t size() const { return next_; }

 private:
  const Token& peek(std::size_t distance = 0) const { return token_at(tokens_, next_ + distance); }

  void take_period() {
    for (; !peek().member_of("period").empty(); ++next_) period_ = peek().member_of("period");
  }

  bool take_minutes_word() {
    const std::string_view count = peek().member_of("minutes");
    if (count.empty()) return false;
    minute_ = std::stoi(std::string(count));
    ++next_;
    return true;
  }

  void take_numbers() {
    const Token& first = tokens_[next_++];
    hour_ = first.whole();
    if (first.form == Form::decimal) {
      // `8.30` is half past eight, and `8.5` is anyone's guess.
      const auto hundredths = first.value.numerator() * 100 / first.value.denominator();
      const bool has_minutes =
          first.text.size() <= 5 && first.text.size() - first.text.find('.') == 3;
      hour_ = has_minutes ? static_cast<int>(hundredths / 100) : -1;
      minute_ = static_cast<int>(hundredths % 100);
    } else if (first.form == Form::garbled) {
      hour_ = -1;
    } else if (first.form == Form::digits && first.text.size() > 2) {
      hour_ = first.whole() / 100;
      minute_ = first.whole() % 100;
    } else {
      take_minutes();
    }
    while (peek().is("time.hour") || peek().is("time.minute")) ++next_;
  }

  void take_minutes() {
    const bool after_colon = peek().is(Symbol::colon);
    if (after_colon || peek().is("time.hour")) ++next_;
    if (take_minutes_word()) return;
    if (peek().form == Form::numeral && peek().value == 0 && peek(1).is_whole()) ++next_;
    if (peek().is_whole()) {
      minute_ = tokens_[next_++].whole();
      if (peek().is(Symbol::colon) && peek(1).text == "00") next_ += 2;
    } else if (after_colon) {
      hour_ = -1;
    }
  }

  std::optional<minutes> time_of_day() const {
    if (!hour_ || *hour_ < 0 || minute_ >= 60) return std::nullopt;
    int hour = *hour_;
    if (hour > 24 || (hour == 24 && minute_ > 0) || (period_ == "am" && hour > 12)) {
      return std::nullopt;
    }
    if (hour == 12 && (period_ == "am" || period_ == "night" || period_ == "midnight")) hour = 0;
    const bool is_after_noon =
        (period_ == "pm" && hour < 12) || (period_ == "noon" && hour < 6) ||
        ((period_ == "night" || period_ == "midnight") && hour >= 5 && hour < 12);
    return hours{is_after_noon ? hour + 12 : hour % 24} + minutes{minute_};
  }

  Tokens tokens_;
  std::size_t next_ = 0;
  std::string_view period_;
  std::optional<int> hour_;
  int minute_ = 0;
};

Complaint bad_time(Tokens typed, const Context& context) {
  return {"complaint.time",
          {{"text", context.quote(typed)}},
          {fmt::format("{} 8:00", context.word("command.subscribe"))}};
}

/// The name of a zone that the tokens open with, in a sentence.
Tokens zone_at(Tokens tokens) {
  const Token& first = tokens.front();
  const Token& next = token_at(tokens, 1);
  if (!first.member_of("zone").empty()) {
    const bool has_offset =
        (next.is(Symbol::plus) || next.is(Symbol::minus)) && token_at(tokens, 2).is_digits();
    if (!has_offset) return tokens.first(1);
    return tokens.first(token_at(tokens, 3).is(Symbol::colon) && tokens.size() > 4 ? 5 : 3);
  }
  const bool is_name = first.is(Symbol::word) && is_capital(first.text.front());
  if (is_name && next.text == "/" && tokens.size() > 2) return tokens.first(3);
  return is_name && game::canonical_zone(std::string(first.text)) ? tokens.first(1) : Tokens{};
}

/// The "one" of "send me one every morning" is no hour.
bool opens_time(Tokens tokens, std::size_t i) {
  const Token& token = tokens[i];
  const Token& next = token_at(tokens, i + 1);
  const bool may_be_hour = token.form == Form::digits || next.is("time.hour") ||
                           token_at(tokens, i - 1).is("time.filler") || !token.is_number();
  return may_be_hour && !token.is_24() && !next.is("talk.round") && !next.is("hand.counter") &&
         find_time(tokens.subspan(i, 1)) == 0;
}

}  // namespace

std::variant<std::string, Complaint> read_zone(Tokens tokens, const Context& context) {
  const Tokens name = bare(tokens).empty() ? tokens : bare(tokens);
  std::string typed;
  for (const Token& token : name) typed += token.is(Symbol::minus) ? "-" : token.text;
  if (name.size() == 1 && !name[0].member_of("zone").empty()) typed = name[0].member_of("zone");
  if (auto zone = game::canonical_zone(typed)) return std::move(*zone);
  return Complaint{"complaint.zone", {{"text", context.quote(name)}}};
}

std::optional<game::Hours> read_hours(Tokens tokens) {
  using namespace std::chrono_literals;
  ClockReader first(tokens);
  auto from = first.run();
  const Token& link = token_at(tokens, first.size());
  if (!from || first.size() == tokens.size()) return std::nullopt;
  // A tilde leaves no token.
  const bool is_link = link.is(Symbol::minus) || link.is("time.until") || link.is_punctuation();
  const Tokens rest = tokens.subspan(first.size() + (is_link ? 1 : 0));
  ClockReader second(rest);
  auto to = second.run();
  if (!to || second.size() < rest.size()) return std::nullopt;
  // In "7-10pm", the one word for the part of the day holds for both.
  const auto names_period = [](Tokens time) {
    return std::ranges::any_of(
        time, [](const Token& token) { return !token.member_of("period").empty(); });
  };
  const bool first_has_it = names_period(tokens.first(first.size()));
  if (names_period(rest) && !first_has_it && *from + 12h < *to) *from += 12h;
  if (first_has_it && !names_period(rest) && *to < 12h && *to < *from && *to + 12h > *from)
    *to += 12h;
  return game::Hours{*from, *to};
}

std::variant<game::intent::Subscribe, Complaint> read_loose_schedule(Tokens tokens,
                                                                     const Context& context) {
  using namespace std::chrono_literals;
  game::intent::Subscribe wish{.series = series_in(tokens)};
  if (has(tokens, "ask.every_day")) wish.weekdays = game::every_day;
  std::optional<minutes> by_period;
  for (const Token& token : tokens) {
    if (token.is_any({"period.am", "ask.morning"})) by_period = 8h;
    if (token.is_any({"period.pm", "period.night", "ask.evening"})) by_period = 19h;
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (const Tokens name = zone_at(tokens.subspan(i)); !name.empty()) {
      auto zone = read_zone(name, context);
      if (auto* complaint = std::get_if<Complaint>(&zone)) return std::move(*complaint);
      wish.zone = std::get<std::string>(std::move(zone));
      i += name.size() - 1;
    } else if (!wish.time_of_day && opens_time(tokens, i)) {
      ClockReader clock(tokens.subspan(i));
      wish.time_of_day = clock.run();
      const Tokens typed = tokens.subspan(i, clock.size());
      if (!wish.time_of_day && std::ranges::any_of(typed, &Token::is_number))
        return bad_time(typed, context);
      // "Every evening at 7".
      if (by_period > 12h && wish.time_of_day < 12h && wish.time_of_day > 0h)
        *wish.time_of_day += 12h;
    }
  }
  // Nobody wants a puzzle at 4 in the night without saying so.
  if (!by_period && wish.time_of_day >= 1h && wish.time_of_day < 6h && !has(tokens, "period")) {
    const auto at = [&](minutes time) {
      return context.word("command.subscribe") + " " + game::iso_time(time);
    };
    return Complaint{
        "complaint.which_time", {}, {at(*wish.time_of_day + 12h), at(*wish.time_of_day)}};
  }
  if (!wish.time_of_day) wish.time_of_day = by_period;
  return wish;
}

/// A time of day and a zone, both optional, in either order.
std::optional<Meaning> read_subscribe(const Command& command, const Context& context) {
  const Tokens tokens = command.after;
  game::intent::Subscribe subscribe{.series = series_in(context.tokens)};
  if (has(tokens, "ask.every_day")) subscribe.weekdays = game::every_day;
  const std::size_t start = find_time(tokens);
  Tokens zone = bare(tokens.first(start));
  if (start < tokens.size()) {
    ClockReader clock(tokens.subspan(start));
    subscribe.time_of_day = clock.run();
    const Tokens after = bare(tokens.subspan(start + clock.size()));
    if (!subscribe.time_of_day || find_time(after) < after.size()) {
      return bad_time(
          subscribe.time_of_day ? tokens.subspan(start) : tokens.subspan(start, clock.size()),
          context);
    }
    if (!zone.empty() && !after.empty()) {
      return Complaint{"complaint.zone", {{"text", context.quote(tokens)}}};
    }
    if (zone.empty()) zone = after;
  }
  if (!zone.empty()) {
    auto name = read_zone(zone, context);
    if (auto* complaint = std::get_if<Complaint>(&name)) return std::move(*complaint);
    subscribe.zone = std::get<std::string>(std::move(name));
  }
  return subscribe;
}

}  // namespace bot24::reading
