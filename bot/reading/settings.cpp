#include "bot/reading/command_parsers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "bot/reading/number_lists.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::reading {
namespace {

using game::Level;
using game::Listen;
using game::intent::Set;

template <typename Value, std::size_t count>
using Choices = std::array<std::pair<std::string_view, Value>, count>;

constexpr Choices<Listen, 3> listening{{{"listen.all", Listen::all},
                                        {"listen.commands", Listen::commands},
                                        {"listen.off", Listen::off}}};
constexpr Choices<bool, 2> switches{{{"option.on", true}, {"option.off", false}}};
constexpr std::array setting_keys{"language", "level",  "seconds", "cards", "powers", "traps",
                                  "zone",     "listen", "pause",   "hours", "start"};
constexpr Choices<bool, 2> starters{{{"starter.anyone", false}, {"starter.admins", true}}};
constexpr int highest_pip_card = 10;

template <typename Value, std::size_t count>
std::optional<Value> choice_of(const Token& token, const Choices<Value, count>& choices) {
  for (const auto& [sense, value] : choices) {
    if (token.is(sense)) return value;
  }
  return std::nullopt;
}

std::vector<std::string> words_for(const auto& choices, const Context& context) {
  std::vector<std::string> words;
  for (const auto& choice : choices) words.push_back(context.word(choice.first));
  return words;
}

std::optional<int> seconds_of(Tokens value, int least, int most) {
  if (value.size() == 1 && (value[0].is("option.off") || value[0].text == "0")) return 0;
  const Token& unit = token_at(value, 1);
  const bool has_unit = unit.is("time.second") || unit.is("time.minute");
  if (value.size() != (has_unit ? 2 : 1) || !value[0].is_whole()) return std::nullopt;
  const auto seconds = value[0].value.numerator() * (unit.is("time.minute") ? 60 : 1);
  if (seconds < least || seconds > most) {
    return std::nullopt;
  }
  return static_cast<int>(seconds);
}

std::optional<std::string> language_of(const Token& token, const Context& context) {
  if (token.is("option.automatic")) return "";
  for (const Catalogue& catalogue : context.catalogues.all()) {
    if (token.member_of("language") == catalogue.language()) return catalogue.language();
  }
  return std::nullopt;
}

/// Whether the value suits the key.
bool apply(std::string_view key, Tokens value, Set& set, const Context& context) {
  const auto store = [](auto& setting, auto chosen) {
    setting = std::move(chosen);
    return setting.has_value();
  };
  if (key == "seconds")
    return store(set.seconds, seconds_of(value, game::intent::min_round_seconds,
                                         game::intent::max_round_seconds));
  if (key == "pause")
    return store(set.pause, seconds_of(value, 1, game::intent::max_pause_seconds));
  if (key == "hours") {
    const bool is_off =
        value.size() == 1 && (value[0].is("option.off") || value[0].is("option.all_day"));
    return store(set.hours, is_off ? game::Hours{} : read_hours(value));
  }
  if (value.size() != 1) return false;
  const Token& token = value.front();
  if (key == "language") return store(set.language, language_of(token, context));
  if (key == "level") return store(set.level, level_of(token));
  if (key == "powers") return store(set.powers, choice_of(token, switches));
  if (key == "traps") return store(set.traps, choice_of(token, switches));
  if (key == "start") return store(set.admins_start, choice_of(token, starters));
  if (key == "listen") return store(set.listen, choice_of(token, listening));
  return key == "cards" && token.is_whole() &&
         (token.value == highest_pip_card || token.value == king) &&
         store(set.highest_card, token.whole());
}

std::vector<std::string> values_for(std::string_view key, const Context& context) {
  if (key == "level") return words_for(wording::level_keys, context);
  if (key == "listen") return words_for(listening, context);
  if (key == "seconds") return {"60", "120", context.word("option.off")};
  if (key == "start") return words_for(starters, context);
  if (key == "pause") return {"5", "15", context.word("option.off")};
  if (key == "hours") return {"19:00-22:00", context.word("option.all_day")};
  if (key == "cards") return {std::to_string(highest_pip_card), std::to_string(king)};
  if (key == "zone") return {"Asia/Shanghai", "UTC+8"};
  if (key != "language") return words_for(switches, context);
  std::vector<std::string> languages;
  for (const Catalogue& catalogue : context.catalogues.all()) {
    languages.push_back(catalogue.language());
  }
  languages.push_back(context.word("option.automatic"));
  return languages;
}

Complaint bad_value(std::string_view key, Tokens value, const Context& context) {
  const std::string& name = context.word(fmt::format("setting.{}", key));
  const auto values = values_for(key, context);
  Complaint complaint{key == "seconds" ? "complaint.seconds" : "complaint.value",
                      {{"setting", name},
                       {"text", context.quote(value)},
                       {"values", fmt::to_string(fmt::join(values, " / "))},
                       {"min", std::to_string(game::intent::min_round_seconds)},
                       {"max", std::to_string(game::intent::max_round_seconds)}}};
  if (key == "hours") complaint.key = "complaint.hours";
  if (key == "pause") {
    complaint.key = "complaint.pause";
    complaint.arguments.back().second = std::to_string(game::intent::max_pause_seconds);
  }
  if (value.empty()) complaint.key = "complaint.no_value";
  for (const std::string& choice : values) {
    complaint.suggestions.push_back(
        fmt::format("{} {} {}", context.word("command.set"), name, choice));
  }
  return complaint;
}

Complaint unknown_key(Tokens tokens, const Context& context) {
  std::vector<std::string> names;
  names.reserve(setting_keys.size());
  for (const char* key : setting_keys)
    names.push_back(context.word(fmt::format("setting.{}", key)));
  const auto end = std::ranges::find_if(tokens.subspan(1), &Token::spaced);
  return {"complaint.setting",
          {{"text", context.quote({tokens.begin(), end})},
           {"settings", fmt::to_string(fmt::join(names, " / "))}},
          {context.word("command.set")}};
}

/// The `to` of "set level to hard", and what else may stand between a key and its value.
Tokens without_link(Tokens value) {
  while (!value.empty() && (value[0].is(Symbol::equals) || value[0].is("talk.to")) &&
         value.size() > 1) {
    value = value.subspan(1);
  }
  return trimmed(value);
}

}  // namespace

std::optional<Level> level_of(const Token& token) { return choice_of(token, wording::level_keys); }

/// Any number of keys, each with its value.
std::optional<Meaning> read_set(const Command& command, const Context& context) {
  Set set;
  for (Tokens tokens = trimmed(command.after); !tokens.empty();) {
    const std::string_view key = tokens.front().member_of("setting");
    if (key.empty()) return unknown_key(tokens, context);
    const Tokens rest = tokens.subspan(1);
    const auto end = std::ranges::find_if(rest, [&](const Token& token) {
      // The "time" of "Tokyo time" is no key.
      return !token.member_of("setting").empty() && !(key == "zone" && token.is("time.filler"));
    });
    const Tokens value = without_link(trimmed({rest.begin(), end}));
    tokens = {end, rest.end()};

    if (key == "zone" && !value.empty()) {
      auto zone = read_zone(value, context);
      if (auto* complaint = std::get_if<Complaint>(&zone)) return std::move(*complaint);
      set.zone = std::get<std::string>(std::move(zone));
    } else if (!apply(key, value, set, context)) {
      return bad_value(key, value, context);
    }
  }
  return set;
}

}  // namespace bot24::reading
