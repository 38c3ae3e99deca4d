#include "bot/game/hands_in_play.hpp"
#include "bot/game/homework.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/reading/reader.hpp"
#include "bot/site/api/solving.hpp"
#include "bot/site/web/chats.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {
namespace {

using net::Request;
using net::Response;

/// The target and the rules that are set beside the query's text.
game::Search defaults_in(const net::Form& query) {
  return api::with_rules({.trick = solver::Notation::pretty}, api::parameters_of(query));
}

/// A plain list within the limits, as in a shared link. The chat's reader names the faults of
/// others.
bool is_one_hand(std::string_view text, const game::Search& defaults) try {
  return api::is_plain_list(text, defaults) && !api::read_list(text).puzzle.numbers.empty();
} catch (const std::invalid_argument&) {
  return false;
}

/// The text, read as a chat's message is, unless it is a plain list. It throws a complaint
/// as a fault of the request.
std::optional<game::Intent> intent_in(const Site& site, std::string_view text,
                                      const net::Form& query, const game::Search& defaults) {
  if (is_one_hand(text, defaults)) return std::nullopt;
  const auto& catalogue = site.bot.catalogues()[query.get("language")];
  auto meaning = site.bot.reader()
                     .read(text, {.expects_hands = true,
                                  .takes_some = defaults.restrictions.subset,
                                  .language = catalogue.language()})
                     .meaning;
  if (const auto* complaint = std::get_if<reading::Complaint>(&meaning))
    throw std::invalid_argument(catalogue.say(complaint->key, complaint->arguments));
  auto* intent = std::get_if<game::Intent>(&meaning);
  return intent != nullptr ? std::move(*intent) : game::intent::Ask{};
}

/// The verdicts on the intent's answers. The defaults add to their rules.
std::vector<game::outcome::Marked> marks_in(const game::Intent& intent, game::Search defaults) {
  game::intent::MarkPage page;
  if (const auto* answer = std::get_if<game::intent::Answer>(&intent))
    page.items = {{.attempt = answer->attempt}};
  if (const auto* marked = std::get_if<game::intent::MarkPage>(&intent)) page = *marked;
  if (page.target == game::usual_target) page.target = defaults.puzzle.target;
  defaults.puzzle.target = page.target;
  for (auto& item : page.items) {
    if (item.exercise) item.exercise = api::with_defaults(*item.exercise, defaults).exercise();
  }
  // An answer that comes without its hand has no order to keep, and no other numbers to choose.
  const solver::Restrictions& ticked = defaults.restrictions;
  if (ticked.no_brackets) page.rules.no_brackets = true;
  if (ticked.no_fractions) page.rules.no_fractions = true;
  if (!ticked.operators.empty()) page.rules.operators = ticked.operators;
  if (!ticked.required.empty()) page.rules.required = ticked.required;
  return game::mark_answers(page, {}, false).marks;
}

/// The hands in the text. The defaults add to their rules.
std::vector<game::Search> searches_in(const Site& site, const std::optional<game::Intent>& intent,
                                      std::string_view text, const net::Form& query,
                                      const game::Search& defaults) {
  if (!intent) return {api::read_list(text, defaults)};
  const auto* ask = std::get_if<game::intent::Ask>(&*intent);
  if (ask == nullptr || ask->exercises.empty())
    throw std::invalid_argument(
        site.bot.catalogues()[query.get("language")].say("web.solve.bad_numbers"));

  std::vector<game::Search> searches;
  for (const auto& exercise : ask->exercises)
    searches.push_back(api::with_defaults(exercise, defaults));
  return searches;
}

/// A hand that the visitor is playing, and what the page needs to go back to it or give it up.
struct OwnGame {
  game::Puzzle puzzle;
  boost::json::object view;
};

awaitable<std::vector<OwnGame>> games_of(Site& site, const std::string& visitor,
                                         const net::Form& query) {
  service::Queries& queries = site.bot.queries();
  std::vector<OwnGame> games;
  const auto room = co_await site.bot.rooms().view(room_chat(std::string(query.get("room"))));
  if (const game::Round* round =
          room ? game::mode_of(room->state.order.mode).round_of(room->state, {visitor}) : nullptr)
    games.push_back({round->puzzle, {{"view", "room"}}});

  std::vector<game::Chat> chats;
  chats.reserve(tables.size());
  for (const auto table : tables) chats.push_back(play_chat(visitor, table));
  const auto rounds = co_await queries.open_rounds(chats);
  for (std::size_t place = 0; place < rounds.size(); ++place) {
    const auto& round = rounds[place];
    if (!round) continue;
    games.push_back({round->puzzle, {{"view", "play"}, {"table", tables.at(place)}}});
    games.back().view["subject"].emplace_object()["round"] = round->id;
  }

  chat::Message message{.chat = talk_chat(visitor), .user = {visitor}};
  message.device_zone = game::canonical_zone(query.get("zone")).value_or("");
  const auto seen = co_await queries.direct_chat(message);
  for (const auto& daily : {seen.today, game::kids_daily_puzzle(seen.today.date)}) {
    if (!game::entry_on(seen.player.daily, daily).is_open()) continue;
    games.push_back(
        {{daily.hand},
         {{"view", "daily"},
          {"subject", {{"daily", daily.number()}, {"series", game::name_of(daily.series)}}}}});
  }
  co_return games;
}

/// Each hand in the body's text, with the visitor's game that it would give away, so that the page
/// can warn of that. A text that asks about no hand has none.
awaitable<Response> find_games_at_stake(Site& site, const Request& request) {
  if (request.body.size() > 4 * chat::max_text_characters)
    throw std::invalid_argument("the text is too long");
  std::vector<game::Search> searches;
  try {
    const game::Search defaults = defaults_in(request.query);
    searches = searches_in(site, intent_in(site, request.body, request.query, defaults),
                           request.body, request.query, defaults);
  } catch (const std::invalid_argument&) {
    co_return net::json_response(200, boost::json::array());
  }
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const auto games = co_await games_of(site, *visitor, request.query);
  boost::json::array stakes;
  for (const auto& search : searches) {
    const auto own = std::ranges::find_if(games, [&](const OwnGame& played) {
      return game::gives_away(search.exercise(), played.puzzle);
    });
    boost::json::object stake = own == games.end() ? boost::json::object() : own->view;
    stake["numbers"] = boost::json::value_from(search.puzzle.numbers);
    stakes.push_back(std::move(stake));
  }
  co_return net::json_response(200, std::move(stakes));
}

/// `without` has a `1` in the place of each hand to leave unsolved.
awaitable<Response> solve(Site& site, const Request& request) {
  const game::Search defaults = defaults_in(request.query);
  const std::string_view text = request.query.get("text");
  const auto intent = intent_in(site, text, request.query, defaults);
  const auto marks = intent ? marks_in(*intent, defaults) : std::vector<game::outcome::Marked>{};
  const auto searches = marks.empty() ? searches_in(site, intent, text, request.query, defaults)
                                      : std::vector<game::Search>{};
  std::optional<std::string> visitor;
  try {
    visitor = co_await site.auth.visitor(request);
  } catch (const std::runtime_error&) {
    // Solving goes on without the store, which holds the cookies' key.
    visitor.reset();
  }
  const wording::ReplyWriter writer(site.bot.catalogues()[request.query.get("language")]);
  boost::json::array hands;
  const std::string_view without = request.query.get("without");
  for (const auto& search : searches) {
    if (hands.size() < without.size() && without[hands.size()] == '1') {
      hands.emplace_back(nullptr);
      continue;
    }
    const auto found = co_await site.bot.solve(search);
    site.bot.note_solve(platform_name, visitor.value_or(""), request.peer,
                        search.exercise().puzzles_shown());
    hands.push_back(solutions_view(search, found, writer));
  }
  boost::json::object body;
  body["hands"] = std::move(hands);
  for (const auto& marked : marks) {
    // That verdict tells whether the hand is a trap.
    if (marked.answer == game::outcome::Marked::Answer::impossible)
      site.bot.note_solve(platform_name, visitor.value_or(""), request.peer,
                          marked.exercise.puzzles_shown());
    if (!body.contains("marks")) body["marks"].emplace_array();
    body["marks"].as_array().push_back(mark_view(marked, writer));
  }
  co_return net::json_response(200, std::move(body));
}

}  // namespace

void add_solve_routes(net::Router& router, Site& site) {
  add_call(router, site, "POST", "/web/stake", find_games_at_stake);
  add_call(router, site, "GET", "/web/solve", solve);
}

}  // namespace bot24::site::web
