#include "bot/reading/recognisers/weekdays.hpp"

#include <bit>
#include <functional>

#include "bot/reading/recognisers/command.hpp"
#include "bot/reading/recognisers/talk.hpp"
#include "bot/reading/tokens/folding.hpp"
#include "bot/wording/weekdays.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;
using game::Weekdays;

/// Days that stand together, as in "Mon, Wed and Fri".
struct DayList {
  Tokens tokens;
  Weekdays days = 0;
  /// It has words such as "holidays", which are no days of the week.
  bool is_unclear = false;
  bool is_refused = false;
};

std::string_view kind_of_days(const Token& token) {
  return token.cue != nullptr ? token.cue->member_of("ask.days") : "";
}

/// From 1 to 7, or else 0. In 周一三五 only the first day has its word.
unsigned day_at(Tokens tokens, const Token& token) {
  const std::string_view kind = kind_of_days(token);
  if (kind.size() == 1) return static_cast<unsigned>(kind.front() - '0');
  if (token.is("ask.day_list.sunday")) return game::days_in_week;
  const bool is_hour = beside(tokens, token, 1).is("time.hour");
  const bool is_day =
      token.form == Form::numeral && token.is_whole() && token.whole() >= 1 && token.whole() < 7;
  return is_day && !is_hour ? static_cast<unsigned>(token.whole()) : 0;
}

DayList day_list_at(Tokens tokens) {
  DayList list;
  unsigned last_day = 0;
  bool is_range = false;
  for (const Token& token : tokens) {
    const std::string_view kind = kind_of_days(token);
    const unsigned day = day_at(tokens, token);
    if (day == 0 && kind.empty()) {
      const bool is_through = token.is(Symbol::minus) || token.is("ask.day_list.through");
      is_range = is_range || is_through;
      if (is_through || token.is(Symbol::comma) || token.is("ask.day_list.link") ||
          token.text == "/")
        continue;
      break;
    }
    list.tokens = {tokens.data(), &token + 1};
    for (; is_range && day > 0 && last_day > 0 && last_day != day;
         last_day = (last_day % game::days_in_week) + 1)
      list.days |= game::weekday_numbered(last_day);
    if (day > 0) list.days |= game::weekday_numbered(day);
    if (kind == "workdays") list.days |= game::workdays;
    if (kind == "weekend") list.days |= game::weekend;
    list.is_unclear = list.is_unclear || kind == "other";
    last_day = day;
    is_range = false;
  }
  return list;
}

bool refuses_days(const Token& token) {
  return token.is_any({"ask.not", "ask.cancel", "ask.day_list.but"});
}

/// The list that a word such as "not" is about. "Except" comes before its days, 不 after them, and
/// an English "not" mostly before.
DayList* refused_by(const Token& word, std::vector<DayList>& lists) {
  const auto is_in_reach = [&](const DayList& list) {
    const auto [from, to] = std::minmax({&word, list.tokens.data()});
    const Token* start = from == &word ? from : from + list.tokens.size();
    return std::none_of(start, to, std::mem_fn(&Token::is_punctuation));
  };
  const auto next =
      std::ranges::find_if(lists, [&](const DayList& list) { return list.tokens.data() > &word; });
  DayList* after = next != lists.end() && is_in_reach(*next) ? &*next : nullptr;
  DayList* before = next != lists.begin() && is_in_reach(next[-1]) ? &next[-1] : nullptr;
  const bool looks_back = word_size(word.text) == 0 && !word.is("ask.day_list.but");
  return before != nullptr && (looks_back || after == nullptr) ? before : after;
}

struct Week {
  std::vector<DayList> lists;
  /// The message with "every day" in place of its days, and without the words that refuse some.
  std::vector<Token> as_daily;
  /// A word refuses something else than days.
  bool refuses_all = false;

  Weekdays days(bool refused) const {
    Weekdays all = 0;
    for (const DayList& list : lists) all |= list.is_refused == refused ? list.days : 0;
    return all;
  }
};

Week week_in(Tokens tokens) {
  Week week;
  std::vector<const Token*> refusals;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!kind_of_days(token).empty()) {
      i += week.lists.emplace_back(day_list_at(tokens.subspan(i))).tokens.size() - 1;
      Token& daily = week.as_daily.emplace_back(Token{.text = token.text, .spaced = true});
      daily.senses.set(Sense("ask.every_day").index).set(Sense("time.filler").index);
    } else if (refuses_days(token)) {
      refusals.push_back(&token);
    } else if (!token.is("ask.day_list.link") || token.is("command")) {
      week.as_daily.push_back(token);
    }
  }
  for (const Token* word : refusals) {
    DayList* list = refused_by(*word, week.lists);
    if (list != nullptr) list->is_refused = true;
    week.refuses_all = week.refuses_all || list == nullptr;
  }
  return week;
}

std::string days_command(std::string_view key, Weekdays days, const Context& context) {
  return context.word(key) + " " +
         wording::days_text(wording::ReplyWriter(context.catalogue()), days);
}

/// "No puzzles on Sunday" changes only the days that it names.
Candidate ending_on(const Week& week, const Context& context) {
  const Weekdays days = week.days(true);
  const bool is_whole = std::ranges::all_of(
      week.as_daily, [](const Token& token) { return token.unknown == 0 || is_padding(token); });
  return {intent::Unsubscribe{days}, Candidate::sure,
          is_whole ? "" : days_command("command.unsubscribe", days, context)};
}

}  // namespace

std::optional<Candidate> recognise_weekly_schedule(const Context& context) {
  const Tokens typed = context.typed;
  if (!has(typed, "ask.days") || (context.command && context.command->takes_any_text()))
    return std::nullopt;
  const Week week = week_in(typed);
  if (week.lists.empty()) return std::nullopt;
  const std::string_view command = context.command ? context.command->name : "";
  const bool is_command = command.ends_with("subscribe");
  const bool names_it = is_command || has(typed, "ask.subscription");
  const Weekdays wanted = week.days(false);
  const bool only_refuses = wanted == 0 && week.days(true) != 0 && command != "subscribe" &&
                            !has(typed, "ask.every_day") && count_digits(typed) == 0;

  Context daily = context;
  daily.typed = daily.tokens = week.as_daily;
  daily.command = find_command(daily.tokens);
  auto offer = command == "subscribe" ? recognise_command(daily) : recognise_talk(daily);
  auto* wish =
      offer ? std::get_if<intent::Subscribe>(std::get_if<game::Intent>(&offer->meaning)) : nullptr;
  const bool is_report = has(typed, "ask.past") && !is_command;
  const bool ends =
      only_refuses && !is_report &&
      (names_it || wish != nullptr || has(typed, "ask.cancel") || week.as_daily.size() == 1);
  if (!ends && wish == nullptr && !is_command) {
    const bool complains = names_it && offer && std::holds_alternative<Complaint>(offer->meaning);
    return complains ? offer : std::nullopt;
  }

  const Weekdays days = (wanted != 0 ? wanted : game::every_day) & ~week.days(true);
  const auto unclear = std::ranges::find(week.lists, true, &DayList::is_unclear);
  if (unclear != week.lists.end() || week.refuses_all || (wanted | week.days(true)) == 0 ||
      (!ends && (days == 0 || command == "unsubscribe"))) {
    const DayList& list = unclear != week.lists.end() ? *unclear : week.lists.front();
    return Candidate{Complaint{"complaint.days",
                               {{"text", context.quote(list.tokens)}},
                               {days_command("command.subscribe", game::workdays, context),
                                days_command("command.subscribe", game::weekend, context)}},
                     Candidate::sure};
  }
  if (ends) return ending_on(week, context);
  offer->fit = Candidate::sure;
  if (wish == nullptr) return offer;
  wish->weekdays = days;
  // "Send me Monday's puzzle" may want just that one.
  const bool may_be_once = !names_it && !wish->time_of_day && std::has_single_bit(days);
  if (!offer->if_meant.empty() || may_be_once) offer->if_meant = command_for(*wish, context);
  return offer;
}

std::string command_for(const intent::Subscribe& wish, const Context& context) {
  const auto days = wish.weekdays.value_or(game::every_day);
  return (days == game::every_day ? context.word("command.subscribe")
                                  : days_command("command.subscribe", days, context)) +
         (wish.series == game::Series::kids ? " " + context.word("level.kids") : "") +
         (wish.time_of_day ? " " + game::iso_time(*wish.time_of_day) : "") +
         (wish.zone ? " " + *wish.zone : "");
}

}  // namespace bot24::reading
