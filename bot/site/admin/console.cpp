#include "bot/site/admin/console.hpp"

#include <fmt/format.h>

#include <array>

#include "bot/async/log.hpp"
#include "bot/async/number.hpp"
#include "bot/chat/names.hpp"
#include "bot/service/owner/moderation.hpp"
#include "bot/service/owner/reply_book.hpp"
#include "bot/site/admin/replies_json.hpp"
#include "bot/site/admin/report_json.hpp"
#include "bot/site/api/incoming.hpp"
#include "bot/site/site.hpp"
#include "bot/site/web/files.hpp"
#include "bot/site/web/views.hpp"

namespace bot24::site::admin {
namespace {

using net::Request;
using net::Response;
using service::Ruling;

constexpr std::int64_t wrong_tokens_per_minute = 10;
constexpr int usual_days = 30;
constexpr int max_days = 366;
constexpr std::size_t max_word_characters = 256;

Ruling read_ruling(std::string_view body, const std::vector<std::string>& platforms) {
  const auto parsed = platforms::kit::parse_json(body);
  if (!parsed.is_object()) throw std::invalid_argument("the body must be a JSON object");
  const platforms::kit::JsonView fields(parsed);
  Ruling ruling{fields["platform"].required().text()};
  fields["platform"].check(std::ranges::count(platforms, ruling.platform) > 0,
                           fmt::format("must be one of {}", fmt::join(platforms, ", ")));
  ruling.player = api::checked_id(fields["id"]);
  ruling.action = fields["action"].required().checked_choice<Ruling::Action>().value();
  if (fields["name"].exists()) ruling.name = fields["name"].checked_text(max_word_characters);
  return ruling;
}

Response response_to(service::Moderation::Result result) {
  using enum service::Moderation::Result;
  switch (result) {
    case unknown_player:
      return net::error_response(404, "that platform has no player with this id");
    case no_name:
      return net::error_response(404, "that platform has no name for a player with this id");
    case name_changed: return net::error_response(409, "the player has chosen another name since");
    case done: break;
  }
  return net::make_response(200, "application/json", R"({"ok":true})");
}

awaitable<Response> answer_owner(awaitable<Response> route) {
  Response response;
  try {
    response = co_await std::move(route);
  } catch (const BadReplies& fault) {
    response = net::json_response(
        400, boost::json::object{{"error", fault.what()}, {"reason", fault.reason}});
  } catch (const std::invalid_argument& fault) {
    response = net::error_response(400, fault.what());
  } catch (const store::Failure& failure) {
    response = net::error_response(503, fmt::format("the store failed: {}", failure.what()));
  }
  response.headers.add("Cache-Control", "no-store");
  co_return response;
}

awaitable<Response> redirect_to_page(const Request& /*request*/) {
  Response response{.status = 308};
  response.headers.add("Location", "../admin");
  co_return response;
}

}  // namespace

Console::Console(service::Service& bot, const net::Rationing& rationing)
    : bot_(bot),
      files_(rationing, "page loads"),
      wrong_tokens_(rationing, "wrong values of admin.token", wrong_tokens_per_minute) {}

void Console::add_routes(net::Router& router, const std::string& token) {
  if (token.empty()) return;
  router.add("GET", "/admin", std::bind_front(&Console::serve_page, this));
  router.add("GET", "/admin/", redirect_to_page);
  router.add("GET", "/admin/words", std::bind_front(&Console::serve_words, this));
  web::add_file_routes(router, "/admin/files/", files_);

  // Past the limit even the right token is refused, or guessing could go on.
  const net::HeadCheck check =
      [this, verify = api::require_token(token, "admin.token")](const Request& head) {
        auto refusal = wrong_tokens_.refuse(head);
        if (!refusal) refusal = verify(head);
        if (!refusal) wrong_tokens_.refund(head);
        return refusal;
      };
  const auto add = [&](const std::string& method, const std::string& name, auto route) {
    router.add(
        method, "/api/v1/admin/" + name,
        [this, route](const Request& request) { return answer_owner((this->*route)(request)); },
        check);
  };
  add("GET", "usage", &Console::report_usage);
  add("GET", "players", &Console::report_players);
  add("POST", "players", &Console::moderate);
  add("GET", "replies", &Console::report_replies);
  add("PUT", "replies", &Console::edit_replies);
  add("GET", "post", &Console::report_post);
}

awaitable<Response> Console::serve_page(const Request& request) {
  if (auto refusal = files_.refuse(request)) co_return std::move(*refusal);
  co_return web::html_response("admin/index.html",
                               web::preferred_catalogue(bot_.catalogues(), request));
}

awaitable<Response> Console::serve_words(const Request& request) {
  if (auto refusal = files_.refuse(request)) co_return std::move(*refusal);
  co_return net::json_response(
      200, web::words_view(bot_.catalogues(), request.query.get("language"), "admin."));
}

awaitable<Response> Console::report_usage(const Request& request) {
  const auto asked = request.query.find("days");
  const int days = asked ? parse_number<int>(*asked).value_or(0) : usual_days;
  if (days < 1 || days > max_days) {
    throw std::invalid_argument(fmt::format("days must be a whole number from 1 to {}", max_days));
  }
  const auto report = co_await bot_.reports().usage(days);
  co_return net::json_response(200, to_json(report));
}

awaitable<Response> Console::report_players(const Request& request) {
  const auto offset = parse_number<std::uint32_t>(request.query.find("offset").value_or("0"));
  if (!offset) throw std::invalid_argument("offset must be a whole number from 0 up");
  boost::json::object body;
  const auto add = [&](const std::string& list, const service::PlayerPage& page) {
    body[list] = to_json(page);
    if (page.has_more) body["next_offset"] = *offset + page.players.size();
  };
  if (const auto text = request.query.find("search")) {
    if (chat::key_of_text(*text).empty() || chat::count_characters(*text) > max_word_characters)
      throw std::invalid_argument(
          fmt::format("search must have 1 to {} characters", max_word_characters));
    auto searching = bot_.player_lists().search(std::string(*text), *offset);
    const auto page = co_await std::move(searching);
    add("found", page);
    co_return net::json_response(200, body);
  }
  const auto lists = service::PlayerLists::names();
  const auto asked = request.query.find("list");
  for (const auto& list : lists) {
    if (asked && asked != list) continue;
    const auto page = co_await bot_.player_lists().list(list, *offset);
    add(list, page);
  }
  if (body.empty())
    throw std::invalid_argument(fmt::format("list must be one of {}", fmt::join(lists, ", ")));
  // Programs take every field of the whole report for a list.
  if (!asked) body.erase("next_offset");
  co_return net::json_response(200, body);
}

awaitable<Response> Console::report_replies(const Request& /*request*/) {
  const auto own = co_await bot_.reply_book().load();
  co_return net::json_response(200, to_json(own));
}

awaitable<Response> Console::edit_replies(const Request& request) {
  const auto body = platforms::kit::parse_json(request.body);
  // Read before the transaction, so that no fault in it holds up the store's writer.
  auto own = co_await bot_.reply_book().load();
  read_into(own, body, bot_.reader());
  const auto seen = platforms::kit::JsonView(body)["revision"];
  seen.check(seen.is_number() || !seen.exists(), "must be a whole number");
  if (seen.exists()) own.revision = seen.number();
  const auto saved = co_await bot_.reply_book().save(std::move(own));
  if (!saved) co_return net::error_response(409, "the replies have changed since that revision");
  log::info("admin: the replies were changed, from {}", request.peer);
  co_return net::json_response(200, to_json(*saved));
}

awaitable<Response> Console::report_post(const Request& request) {
  auto writing =
      bot_.reports().daily_post(std::string(request.query.find("language").value_or("zh")));
  const auto post = co_await std::move(writing);
  co_return net::json_response(200, post_to_json(post));
}

awaitable<Response> Console::moderate(const Request& request) {
  const Ruling ruling = read_ruling(request.body, bot_.platforms());
  const auto result = co_await bot_.moderation().carry_out(ruling);
  if (result == service::Moderation::Result::done) {
    log::info("admin: {} for the {} player {}, from {}", game::name_of(ruling.action),
              ruling.platform, ruling.player, request.peer);
  }
  co_return response_to(result);
}

}  // namespace bot24::site::admin
