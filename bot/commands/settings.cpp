#include "bot/commands/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <functional>

#include "bot/commands/consent.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/game/rounds/dealing.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/reading/recognisers/command_parsers.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::commands {
namespace {

using game::ChatSettings;
using reading::Complaint;
using reading::Token;
using reading::Tokens;
using Texts = std::vector<std::string>;

/// The values that a setting can take. `read` gives nothing for any other.
template <class Value>
struct Values {
  std::function<std::optional<Value>(Tokens, const reading::Context&)> read;
  std::function<std::string(const ReplyWriter&, const Value&)> show;
  std::function<Texts(const reading::Context&)> examples;
  /// If it has more to say than that the value is none of the examples.
  std::function<Complaint(Tokens, const reading::Context&)> complain;
};

/// One of some words, each given by its key in the catalogues.
template <class Value>
Values<Value> one_of(const std::vector<std::pair<std::string_view, Value>>& choices) {
  using Choice = std::pair<std::string_view, Value>;
  return {[=](Tokens value, const auto&) -> std::optional<Value> {
            for (const auto& [key, choice] : choices) {
              if (value.size() == 1 && value[0].is_listed_at(key)) return choice;
            }
            return std::nullopt;
          },
          [=](const ReplyWriter& writer, Value value) {
            return writer.word(std::ranges::find(choices, value, &Choice::second)->first);
          },
          [=](const reading::Context& context) {
            Texts words;
            for (const auto& choice : choices) words.push_back(context.word(choice.first));
            return words;
          }};
}

/// A time within limits, or 0 for `off`.
Values<std::optional<int>> seconds(int least, int most, const Texts& examples,
                                   const char* complaint) {
  return {[=](Tokens value, const auto&) -> std::optional<std::optional<int>> {
            if (value.size() == 1 && (value[0].is("option.off") || value[0].text == "0")) return 0;
            const Token& unit = reading::token_at(value, 1);
            const bool has_unit = unit.is("time.second") || unit.is("time.minute");
            if (value.size() != (has_unit ? 2 : 1) || !value[0].is_whole()) return std::nullopt;
            const auto count = value[0].value.numerator() * (unit.is("time.minute") ? 60 : 1);
            if (count < least || count > most) return std::nullopt;
            return static_cast<int>(count);
          },
          [](const ReplyWriter& writer, std::optional<int> count) {
            return count > 0 ? writer.count("unit.seconds", *count) : writer.word("option.off");
          },
          [=](const reading::Context& context) {
            return Texts{examples[0], examples[1], context.word("option.off")};
          },
          [=](Tokens, const auto&) {
            return Complaint{complaint,
                             {{"min", std::to_string(least)}, {"max", std::to_string(most)}}};
          }};
}

Values<std::string> languages() {
  return {[](Tokens value, const reading::Context& context) -> std::optional<std::string> {
            if (value.size() != 1) return std::nullopt;
            if (value[0].is("option.automatic")) return "";
            const auto named = value[0].member_of("language");
            if (context.catalogues[named].language() != named) return std::nullopt;
            return std::string(named);
          },
          [](const ReplyWriter& writer, const std::string& language) {
            return writer.say(language.empty() ? "settings.automatic" : "common.language");
          },
          [](const reading::Context& context) {
            Texts tags;
            for (const auto& catalogue : context.catalogues.all())
              tags.push_back(catalogue.language());
            tags.push_back(context.word("option.automatic"));
            return tags;
          }};
}

Values<int> highest_cards() {
  return {[](Tokens value, const auto&) {
            const bool fits = value.size() == 1 && value[0].is_whole() &&
                              (value[0].value == 10 || value[0].value == game::king);
            return fits ? std::optional(value[0].whole()) : std::nullopt;
          },
          [](const auto&, int card) { return std::to_string(card); },
          [](const auto&) { return Texts{"10", "13"}; }};
}

Values<std::string> zones() {
  return {[](Tokens value, const reading::Context& context) {
            const auto zone = reading::read_zone(value, context);
            return zone.index() == 0 ? std::optional(std::get<std::string>(zone)) : std::nullopt;
          },
          &ReplyWriter::zone, [](const auto&) { return Texts{"Asia/Shanghai", "UTC+8"}; },
          [](Tokens value, const reading::Context& context) {
            return std::get<Complaint>(reading::read_zone(value, context));
          }};
}

Values<game::Hours> hours() {
  return {[](Tokens value, const auto&) {
            const bool is_off =
                value.size() == 1 && (value[0].is("option.off") || value[0].is("option.all_day"));
            return is_off ? game::Hours{} : reading::read_hours(value);
          },
          [](const ReplyWriter& writer, const game::Hours& value) {
            return value.is_all_day() ? writer.word("option.all_day") : text_of(value);
          },
          [](const reading::Context& context) {
            return Texts{"19:00-22:00", context.word("option.all_day")};
          },
          [](Tokens, const auto&) { return Complaint{"complaint.hours"}; }};
}

/// When a direct chat is shown a setting. A group is shown them all.
enum class Alone { always, once_set, never };

struct Setting {
  /// Its words are the catalogues' `setting.<key>`. The key is stored, as what someone chose.
  std::string_view key;
  Alone alone;
  /// Empty if the value suits the setting.
  std::function<std::optional<Complaint>(Tokens, const reading::Context&, ChatSettings&)> read;
  std::function<std::string(const ReplyWriter&, const ChatSettings&)> show;
  /// True if that changes `to`.
  std::function<bool(const ChatSettings& from, ChatSettings& to)> copy;
};

Complaint bad_value(Complaint complaint, std::string_view key, Tokens value, const Texts& examples,
                    const reading::Context& context) {
  // A complaint that quotes the value itself is complete.
  if (std::ranges::count(complaint.arguments, "text", &wording::Arguments::value_type::first) > 0)
    return complaint;
  const std::string& name = context.word(fmt::format("setting.{}", key));
  complaint.arguments.insert(complaint.arguments.end(),
                             {{"setting", name},
                              {"text", context.quote(value)},
                              {"values", fmt::to_string(fmt::join(examples, " / "))}});
  for (const auto& example : examples)
    complaint.suggestions.push_back(
        fmt::format("{} {} {}", context.word("command.set"), name, example));
  return complaint;
}

template <class Value>
Setting setting(std::string_view key, Value ChatSettings::* member, const Values<Value>& values,
                Alone alone = Alone::always) {
  return {key, alone,
          [=](Tokens value, const reading::Context& context,
              ChatSettings& settings) -> std::optional<Complaint> {
            Complaint complaint{value.empty() ? "complaint.no_value" : "complaint.value"};
            if (const auto chosen = value.empty() ? std::nullopt : values.read(value, context)) {
              settings.*member = *chosen;
              return std::nullopt;
            }
            if (values.complain && !value.empty()) complaint = values.complain(value, context);
            return bad_value(complaint, key, value, values.examples(context), context);
          },
          [=](const ReplyWriter& writer, const ChatSettings& settings) {
            return values.show(writer, settings.*member);
          },
          [=](const ChatSettings& from, ChatSettings& to) {
            return std::exchange(to.*member, from.*member) != from.*member;
          }};
}

const std::vector<Setting>& all_settings() {
  using game::Listen;
  static const auto on_or_off = one_of<bool>({{"option.on", true}, {"option.off", false}});
  static const std::vector rows{
      setting("language", &ChatSettings::language, languages()),
      setting("level", &ChatSettings::level,
              one_of<game::Level>({wording::level_keys.begin(), wording::level_keys.end()})),
      setting("seconds", &ChatSettings::seconds,
              seconds(intent::min_round_seconds, intent::max_round_seconds, {"60", "120"},
                      "complaint.seconds")),
      setting("pause", &ChatSettings::pause,
              seconds(1, intent::max_pause_seconds, {"5", "15"}, "complaint.pause"),
              Alone::once_set),
      setting("cards", &ChatSettings::highest_card, highest_cards()),
      setting("powers", &ChatSettings::powers, on_or_off),
      setting("traps", &ChatSettings::traps, on_or_off),
      setting("zone", &ChatSettings::zone, zones()),
      setting("hours", &ChatSettings::hours, hours(), Alone::once_set),
      setting("start", &ChatSettings::admins_start,
              one_of<bool>({{"starter.anyone", false}, {"starter.admins", true}}), Alone::never),
      setting("listen", &ChatSettings::listen,
              one_of<Listen>({{"listen.all", Listen::all},
                              {"listen.commands", Listen::commands},
                              {"listen.off", Listen::off}}),
              Alone::never),
  };
  return rows;
}

const Setting& setting_named(std::string_view key) {
  return *std::ranges::find(all_settings(), key, &Setting::key);
}

Complaint unknown_key(Tokens tokens, const reading::Context& context) {
  Texts names;
  for (const Setting& row : all_settings())
    names.push_back(context.word(fmt::format("setting.{}", row.key)));
  const auto end = std::ranges::find_if(tokens.subspan(1), &Token::spaced);
  return {"complaint.setting",
          {{"text", context.quote({tokens.begin(), end})},
           {"settings", fmt::to_string(fmt::join(names, " / "))}},
          {context.word("command.set")}};
}

/// Without the `to` of "set level to hard", and what else may stand between a key and its value.
Tokens without_link(Tokens value) {
  while (value.size() > 1 && (value[0].is(reading::Symbol::equals) || value[0].is("talk.to")))
    value = value.subspan(1);
  return reading::trimmed(value);
}

/// Those that were just set, or else all.
Reply list_settings(const ReplyWriter& writer, const ChatSettings& values,
                    const std::vector<std::string_view>& set) {
  const bool has_changed = !set.empty();
  const bool has_members = writer.venue().has_members;
  const auto name_of = [&](std::string_view key) {
    return writer.word(fmt::format("setting.{}", key));
  };
  Texts lines{writer.say(has_changed ? "settings.changed" : "settings.heading")};
  for (const Setting& row : all_settings()) {
    const std::string value = row.show(writer, values);
    const bool is_usually_shown = has_members || row.alone == Alone::always ||
                                  (row.alone == Alone::once_set && value != row.show(writer, {}));
    if (has_changed ? std::ranges::count(set, row.key) > 0 : is_usually_shown)
      lines.push_back(writer.say("settings.line", {{"key", name_of(row.key)}, {"value", value}}));
  }
  const auto offer = [&](std::string_view key, const ChatSettings& offered) {
    return writer.suggest("set", name_of(key) + " " + setting_named(key).show(writer, offered));
  };
  if (has_members && values.listen == game::Listen::off)
    return writer.reply(Kind::settings, lines, {offer("listen", {})});
  if (has_changed || game::rules_of(values.level).is_gentle)
    return writer.reply(Kind::settings, lines, {writer.suggest("play")});
  const ChatSettings other{
      .level = values.level == game::Level::hard ? game::Level::any : game::Level::hard,
      .traps = !values.traps};
  return writer.reply(Kind::settings, lines, {offer("level", other), offer("traps", other)});
}

}  // namespace

std::optional<reading::Meaning> read_set(const reading::Command& command,
                                         const reading::Context& context) {
  intent::Set set;
  for (Tokens tokens = reading::trimmed(command.after); !tokens.empty();) {
    const std::string_view key = tokens.front().member_of("setting");
    if (key.empty()) return unknown_key(tokens, context);
    const Tokens rest = tokens.subspan(1);
    const auto end = std::ranges::find_if(rest, [&](const Token& token) {
      // The "time" of "Tokyo time" is no key.
      return !token.member_of("setting").empty() && !(key == "zone" && token.is("time.filler"));
    });
    const Setting& row = setting_named(key);
    if (auto complaint =
            row.read(without_link(reading::trimmed({rest.begin(), end})), context, set.values))
      return std::move(*complaint);
    set.keys.push_back(row.key);
    tokens = {end, rest.end()};
  }
  return set;
}

void change_settings(Turn& turn, const intent::Set& set) {
  game::GameContext& game = turn.game;
  game::ChatState& state = game.state;
  game::GroupChoices wanted = choices_of(state);
  for (const auto key : set.keys) setting_named(key).copy(set.values, wanted.settings);
  if (!consent_to(game, wanted)) return;

  if (wanted.settings.zone != state.settings.zone) game::change_zone(game, wanted.settings.zone);
  state.settings = wanted.settings;
  if (std::ranges::count(set.keys, "level") > 0) {
    state.order.level_named = false;
    if (!state.round && !state.match) state.order.level = state.settings.level;
  }
  if (game.venue.has_members && state.settings.listen == game::Listen::off) {
    state.round.reset();
    state.match.reset();
  }
  ChatSettings in_force = state.settings;
  in_force.seconds = static_cast<int>(game::round_length(game).count());
  in_force.pause = static_cast<int>(game::pause_length(game).count());
  in_force.zone = game::zone_of(state, game.rules);
  turn.reply = list_settings(turn.writer(), in_force, set.keys);
}

std::vector<std::string> keys_that_differ(const ChatSettings& one, const ChatSettings& other) {
  Texts keys;
  ChatSettings scratch = other;
  for (const Setting& row : all_settings()) {
    if (row.copy(one, scratch)) keys.emplace_back(row.key);
  }
  return keys;
}

}  // namespace bot24::commands
