#include <fmt/format.h>

#include "bot/game/hands_in_play.hpp"
#include "bot/game/homework.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/net/address.hpp"
#include "bot/reading/reader.hpp"
#include "bot/site/api/solving.hpp"
#include "bot/site/web/incoming.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::web {
namespace {

using net::Request;
using net::Response;

/// Play has a hand of its own, and so a chat. Daily shares Chat's, so that what one has shown or
/// guards holds in the other.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> chat_of_view{
    {{"play", "play"}, {"daily", "talk"}, {"talk", "talk"}}};

game::Chat chat_of(const std::string& visitor, std::string_view name) {
  return {platform_name, fmt::format("{}/{}", visitor, name)};
}

awaitable<Response> open_session(Site& site, const Request& request) {
  const Incoming incoming = read_incoming(request.body);
  const std::string cookie = co_await site.auth.cookie_for(request);
  auto response =
      net::json_response(200, words_view(site.bot.catalogues(), incoming.language, "web."));
  response.headers.add("Set-Cookie", cookie);
  co_return response;
}

/// Without a text or an action it only reports how things stand.
awaitable<Response> converse(std::string_view chat_name, Site& site, const Request& request) {
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const Incoming incoming = read_incoming(request.body);
  if (!incoming.action.empty() && !incoming.move)
    throw std::invalid_argument("there is no such action");
  chat::Message message{.id = incoming.id,
                        .chat = chat_of(*visitor, chat_name),
                        .user = {*visitor},
                        .text = incoming.text,
                        .language = incoming.language,
                        .move = incoming.move,
                        .device_zone = incoming.zone,
                        .address = net::subscriber_of(request.peer),
                        .page_url = net::origin_of(request.headers.get("Origin"))};
  if (const game::Chat talk = chat_of(*visitor, "talk"); talk != message.chat) {
    const std::string chosen = co_await site.bot.queries().chosen_zone(talk);
    if (!chosen.empty()) message.device_zone = chosen;
  }
  chat::Replies replies;
  bool is_shut_out = false;
  if (!incoming.text.empty() || incoming.move) {
    auto handled = co_await site.bot.handle(message);
    // Only a move with an id is safe to send again.
    if (handled.retry && !message.id.empty()) co_return ask_to_retry();
    is_shut_out = handled.sender_is_banned && handled.replies.empty();
    replies = std::move(handled.replies);
  }
  const auto seen =
      co_await site.bot.queries().direct_chat(message, incoming.shown.daily, incoming.shown.series);
  const wording::ReplyWriter writer(site.bot.catalogues()[incoming.language]);
  auto body = solo_view(seen, incoming.shown, writer, site.bot.now());
  body["replies"] = replies_view(replies);
  if (is_shut_out) body["banned"] = true;
  co_return net::json_response(200, std::move(body));
}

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

/// The query's text, read as a chat's message is, unless it is a plain list. It throws a complaint
/// as a fault of the request.
std::optional<game::Intent> intent_in(const Site& site, const net::Form& query,
                                      const game::Search& defaults) {
  if (is_one_hand(query.get("text"), defaults)) return std::nullopt;
  const auto& catalogue = site.bot.catalogues()[query.get("language")];
  auto meaning = site.bot.reader()
                     .read(query.get("text"), {.expects_hands = true,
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

/// The hands in the query's text. The defaults add to their rules.
std::vector<game::Search> searches_in(const Site& site, const std::optional<game::Intent>& intent,
                                      const net::Form& query, const game::Search& defaults) {
  if (!intent) return {api::read_list(query.get("text"), defaults)};
  const auto* ask = std::get_if<game::intent::Ask>(&*intent);
  if (ask == nullptr || ask->exercises.empty())
    throw std::invalid_argument(
        site.bot.catalogues()[query.get("language")].say("web.solve.bad_numbers"));

  std::vector<game::Search> searches;
  for (const auto& exercise : ask->exercises)
    searches.push_back(api::with_defaults(exercise, defaults));
  return searches;
}

/// The visitor's game that the query's hands would give away, so that the page can warn of it.
awaitable<Response> find_game_at_stake(Site& site, const Request& request) {
  const game::Search defaults = defaults_in(request.query);
  const auto intent = intent_in(site, request.query, defaults);
  const auto searches = searches_in(site, intent, request.query, defaults);
  const auto visitor = co_await site.auth.visitor(request);
  if (!visitor) co_return ask_for_session();
  const auto shows = [&](const game::Puzzle& dealt) {
    return std::ranges::any_of(searches, [&](const game::Search& search) {
      return game::gives_away(search.exercise(), dealt);
    });
  };
  chat::Message message{.chat = chat_of(*visitor, "play"), .user = {*visitor}};
  message.device_zone = co_await site.bot.queries().chosen_zone(chat_of(*visitor, "talk"));
  if (message.device_zone.empty())
    message.device_zone = game::canonical_zone(request.query.get("zone")).value_or("");
  const auto seen = co_await site.bot.queries().direct_chat(message);
  const auto room =
      co_await site.bot.rooms().view(room_chat(std::string(request.query.get("room"))));
  const auto is_at_stake = [&](const game::DailyPuzzle& daily) {
    return game::entry_on(seen.player.daily, daily).is_open() && shows({daily.hand});
  };
  const std::array dailies{seen.today, game::kids_daily_puzzle(seen.today.date)};

  const game::Round* in_room =
      room ? game::mode_of(room->state.order.mode).round_of(room->state, {*visitor}) : nullptr;

  boost::json::object stake;
  if (in_room != nullptr && shows(in_room->puzzle)) {
    stake["view"] = "room";
  } else if (seen.state.round && shows(seen.state.round->puzzle)) {
    stake["view"] = "play";
    stake["subject"].emplace_object()["round"] = seen.state.round->id;
  } else if (const auto* daily = std::ranges::find_if(dailies, is_at_stake);
             daily != dailies.end()) {
    stake["view"] = "daily";
    stake["subject"] = {{"daily", daily->number()}, {"series", game::name_of(daily->series)}};
  }
  auto& hands = stake["hands"].emplace_array();
  for (const auto& search : searches)
    hands.push_back(boost::json::value_from(search.puzzle.numbers));
  co_return net::json_response(200, std::move(stake));
}

awaitable<Response> solve(Site& site, const Request& request) {
  const game::Search defaults = defaults_in(request.query);
  const auto intent = intent_in(site, request.query, defaults);
  const auto marks = intent ? marks_in(*intent, defaults) : std::vector<game::outcome::Marked>{};
  const auto searches = marks.empty() ? searches_in(site, intent, request.query, defaults)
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
  for (const auto& search : searches) {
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

awaitable<Response> answer_page(awaitable<Response> route) {
  Response response;
  try {
    response = co_await std::move(route);
  } catch (const std::invalid_argument& fault) {
    response = net::error_response(400, fault.what());
  } catch (const std::runtime_error&) {
    response = ask_to_retry();
  }
  response.headers.add("Cache-Control", "no-store");
  co_return response;
}

void add_solo_routes(net::Router& router, Site& site) {
  const net::HeadCheck check = [&](const Request& head) {
    auto refusal = site.moves.refuse(head);
    return refusal || head.method != "POST" ? refusal : site.auth.refuse_origin(head);
  };
  const auto add = [&](const std::string& method, const std::string& path, auto route) {
    router.add(
        method, path,
        [&site, route](const Request& request) { return answer_page(route(site, request)); },
        check);
  };
  add("POST", "/web/session", open_session);
  add("GET", "/web/stake", find_game_at_stake);
  add("GET", "/web/solve", solve);
  for (const auto& [view, chat_name] : chat_of_view) {
    add("POST", fmt::format("/web/chats/{}", view), std::bind_front(converse, chat_name));
  }
}

}  // namespace bot24::site::web
