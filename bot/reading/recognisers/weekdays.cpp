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
  /// As "holidays", "next Sunday", or days that are refused twice over.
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
  Weekdays kept() const { return (days(false) != 0 ? days(false) : game::every_day) & ~days(true); }
};

Week week_in(Tokens tokens) {
  Week week;
  std::vector<const Token*> refusals;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!kind_of_days(token).empty()) {
      DayList& list = week.lists.emplace_back(day_list_at(tokens.subspan(i)));
      const Token& before = token_at(tokens, i - 1);
      list.is_unclear = list.is_unclear || before.is_any({"ask.day_list.once", "ask.week"});
      i += list.tokens.size() - 1;
      Token& daily = week.as_daily.emplace_back(Token{.text = token.text, .spaced = true});
      daily.senses.set(Sense("ask.every_day").index).set(Sense("time.filler").index);
    } else if (refuses_days(token)) {
      refusals.push_back(&token);
    } else if (!token.is_any({"ask.day_list.link", "ask.day_list.also"}) || token.is("command")) {
      week.as_daily.push_back(token);
    }
  }
  for (const Token* word : refusals) {
    DayList* list = refused_by(*word, week.lists);
    // "But not", and a refusal of several tokens, refuse only once.
    const bool is_again =
        list != nullptr && list->is_refused && word->is("ask.cancel") && !word[-1].is("ask.cancel");
    if (is_again) list->is_unclear = true;
    if (list != nullptr) list->is_refused = true;
    week.refuses_all = week.refuses_all || list == nullptr;
  }
  return week;
}

std::string days_command(std::string_view key, Weekdays days, const Context& context) {
  return context.word(key) + " " +
         wording::days_text(wording::ReplyWriter(context.catalogue()), days);
}

/// "Do you send it on weekends?" only asks, and "can you…?" requests.
bool only_asks(Tokens tokens) {
  const bool is_question = std::ranges::any_of(
      tokens, [](const Token& token) { return token.text == "?" || token.is("ask.asking"); });
  return is_question && !has(tokens, "ask.wish");
}

/// The refusal of days that cannot be told, or that leave none.
std::optional<Candidate> unless_clear(const Week& week, bool ends, const Context& context) {
  const auto unclear = std::ranges::find(week.lists, true, &DayList::is_unclear);
  const bool has_days = (week.days(false) | week.days(true)) != 0 && (ends || week.kept() != 0);
  if (unclear == week.lists.end() && !week.refuses_all && has_days) return std::nullopt;
  const DayList& list = unclear != week.lists.end() ? *unclear : week.lists.front();
  return Candidate{Complaint{"complaint.days",
                             {{"text", context.quote(list.tokens)}},
                             {days_command("command.subscribe", game::workdays, context),
                              days_command("command.subscribe", game::weekend, context)}},
                   Candidate::sure};
}

/// "No puzzles on Sunday" changes only the days that it names.
Candidate ending_on(const Week& week, const Context& context) {
  if (auto refusal = unless_clear(week, true, context)) return std::move(*refusal);
  const Weekdays days = week.days(true);
  const bool is_whole = std::ranges::all_of(
      week.as_daily, [](const Token& token) { return token.unknown == 0 || is_padding(token); });
  return {intent::Unsubscribe{days}, Candidate::sure,
          is_whole && !only_asks(context.typed)
              ? ""
              : days_command("command.unsubscribe", days, context)};
}

/// What the message would ask for if it said "every day".
std::optional<Candidate> read_as_daily(const Week& week, const Context& context) {
  Context daily = context;
  daily.typed = daily.tokens = week.as_daily;
  daily.command = find_command(daily.tokens);
  if (daily.command && daily.command->name == "subscribe") return recognise_command(daily);
  // Days by themselves.
  if (trimmed(daily.tokens).size() == 1) return Candidate{intent::Subscribe{}};
  return recognise_talk(daily);
}

}  // namespace

std::optional<Candidate> recognise_weekly_schedule(const Context& context) {
  const Tokens typed = context.typed;
  if (!has(typed, "ask.days") || (context.command && context.command->takes_any_text()))
    return std::nullopt;
  const Week week = week_in(typed);
  const std::string_view command = context.command ? context.command->name : "";
  const bool is_command = command.ends_with("subscribe");
  if (week.lists.empty() || (has(typed, "ask.past") && !is_command)) return std::nullopt;
  const bool names_it = is_command || has(typed, "ask.subscription");
  // "Monday's homework" comes with its hand.
  if (!names_it && count_digits(typed) >= game::cards_in_hand) return std::nullopt;
  auto offer = read_as_daily(week, context);
  auto* wish =
      std::get_if<intent::Subscribe>(offer ? std::get_if<game::Intent>(&offer->meaning) : nullptr);

  const bool only_refuses = week.days(false) == 0 && week.days(true) != 0 &&
                            command != "subscribe" && !has(typed, "ask.every_day") &&
                            count_digits(typed) == 0;
  if (only_refuses && (names_it || wish != nullptr || has(typed, "ask.cancel")))
    return ending_on(week, context);
  if (auto refusal = is_command ? unless_clear(week, false, context) : std::nullopt) return refusal;
  if (wish == nullptr) {
    const bool complains = names_it && offer && std::holds_alternative<Complaint>(offer->meaning);
    if (complains) offer->fit = Candidate::sure;
    return complains ? offer : std::nullopt;
  }
  // Going out at the weekend is no request.
  const bool says_send = names_it || has(typed, "ask.send");
  if (!says_send && !wish->time_of_day && trimmed(week.as_daily).size() > 1) return std::nullopt;
  if (auto refusal = unless_clear(week, false, context)) return refusal;

  wish->weekdays = week.kept();
  wish->adds_days = has(typed, "ask.day_list.also");
  offer->fit = Candidate::sure;
  // "Send me Monday's puzzle" may want just that one.
  const bool may_be_once = !names_it && !wish->time_of_day && std::has_single_bit(week.kept());
  if (!offer->if_meant.empty() || may_be_once || !says_send || only_asks(typed))
    offer->if_meant = command_for(*wish, context);
  return offer;
}

std::string command_for(const intent::Subscribe& wish, const Context& context) {
  const auto days = wish.weekdays.value_or(game::every_day);
  return (days == game::every_day ? context.word("command.subscribe")
                                  : days_command("command.subscribe", days, context)) +
         (wish.adds_days ? " " + context.word("ask.day_list.also") : "") +
         (wish.series == game::Series::kids ? " " + context.word("level.kids") : "") +
         (wish.time_of_day ? " " + game::iso_time(*wish.time_of_day) : "") +
         (wish.zone ? " " + *wish.zone : "");
}

}  // namespace bot24::reading
