#include "bot/async/number.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/kit/api_call.hpp"
#include "bot/site/api/incoming.hpp"
#include "bot/site/api/push_sockets.hpp"
#include "bot/site/api/reply_json.hpp"
#include "bot/site/api/routes.hpp"
#include "bot/site/mcp/route.hpp"
#include "bot/site/site.hpp"

namespace bot24::site::api {

/// The files of `docs` that are built into the binary, by their names.
const std::map<std::string_view, std::string_view>& documents();

namespace {

namespace kit = platforms::kit;
using net::Request;
using net::Response;
using service::Delivery;

constexpr std::size_t max_acknowledgement_bytes = 1024;

awaitable<Response> describe_api(const Request& /*request*/) {
  auto response = net::make_response(200, "application/yaml; charset=utf-8",
                                     std::string(documents().at("openapi.yaml")));
  response.headers.add("Access-Control-Allow-Origin", "*");
  co_return response;
}

class Api final : public kit::Adapter {
 public:
  Api(std::string token, std::string callback_url, std::string proxy)
      : Adapter(platform_name, std::move(proxy),
                {.pace = {.at_once = 32}, .sends = !token.empty(), .finds_links = false}),
        token_(std::move(token)),
        callback_url_(std::move(callback_url)) {}

  void open(const platforms::Host& host) override {
    const auto hands = std::make_shared<net::Quota>(host.rationing, "hands");
    add_solve_routes(host.router, hands,
                     {std::bind_front(&service::Service::reader, &host.bot),
                      std::bind_front(&service::Service::solve, &host.bot),
                      std::bind_front(&service::Service::run_off_thread, &host.bot)});
    mcp::add_route(host, hands);
    add_picture_route(host);
    host.router.add("GET", "/openapi.yaml", describe_api);
    if (token_.empty()) return;
    site_ = host.public_url;
    host.router.add("POST", "/api/v1/messages", std::bind_front(&Api::respond, this),
                    require_token(token_));
    sockets_.emplace(host.bot);
    host.router.add_socket(
        "/api/v1/pushes",
        {.refuse = std::bind_front(&Api::refuse_stranger, this),
         .serve = [this](const Request&,
                         auto socket) { return sockets_->serve(std::move(socket)); },
         .limits = {.max_message_bytes = max_acknowledgement_bytes,
                    .idle_timeout = std::chrono::seconds{20}}});
  }

  service::Reach reach_of(const game::Chat& /*chat*/) const override {
    const bool can_push =
        !callback_url_.empty() || sockets_->has_client_here() || sockets_->has_client_elsewhere();
    return can_push ? service::Reach::always : service::Reach::never;
  }

  bool can_send_here() const override {
    return sockets_->has_client_here() || !sockets_->has_client_elsewhere();
  }

  /// To a connected plugin, or else signed to the operator's URL.
  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const auto& push = outgoing.push;
    boost::json::object body;
    body["id"] = push.id;
    body["chat"] = {{"id", push.chat.id}, {"type", push.chat.group ? "group" : "direct"}};
    body["replies"] = to_json(push.replies, site_);
    if (auto delivery = co_await sockets_->send(push, body)) co_return std::move(*delivery);
    if (callback_url_.empty()) co_return Delivery{Delivery::Result::hold};
    auto call = net::json_post(callback_url_, std::move(body));
    call.headers.add("X-Bot24-Signature", "sha256=" + net::hmac_sha256_hex(token_, call.body));
    const auto response = co_await kit::call_api(client(), "api.callback_url", std::move(call));
    if (response.ok()) co_return Delivery{};
    const auto seconds = parse_number<unsigned>(response.headers.get("Retry-After")).value_or(0);
    co_return Delivery{Delivery::Result::retry, response.fault, std::chrono::seconds(seconds)};
  }

 private:
  awaitable<std::optional<Response>> refuse_stranger(const Request& request) const {
    co_return require_token(token_)(request);
  }

  awaitable<Response> respond(const Request& request) const {
    chat::Message message;
    try {
      message = to_message(request.body);
    } catch (const std::invalid_argument& fault) {
      co_return net::error_response(400, fault.what());
    }
    const auto handled = co_await bot().handle(std::move(message));
    boost::json::object body;
    body["replies"] = to_json(handled.replies, site_);
    body["handled"] = handled.for_the_game;
    body["retry"] = handled.retry;
    co_return net::json_response(200, std::move(body));
  }

  const std::string token_;
  const std::string callback_url_;
  /// Where the addresses of pictures start. Empty if they have none.
  std::string site_;
  std::optional<PushSockets> sockets_;
};

}  // namespace

net::HeadCheck require_token(std::string token, const std::string& key) {
  return [token = std::move(token), key](const net::Request& head) -> std::optional<net::Response> {
    if (net::secrets_equal(head.bearer_token(), token)) return std::nullopt;
    auto response = net::error_response(401, "send the header Authorization: Bearer <" + key + ">");
    response.headers.add("WWW-Authenticate", "Bearer");
    return response;
  };
}

std::unique_ptr<platforms::Platform> configure(service::Config& config) {
  const auto token = config.text("api.token");
  const auto proxy = config.url("api.proxy", "", {"http"});
  std::string callback_url;
  if (!config.url("api.callback_url").empty()) {
    if (token.empty()) config.reject("api.callback_url", "needs api.token, which signs the pushes");
    // Taken as written: to a receiver, a last slash makes another route.
    callback_url = config.text("api.callback_url");
  }
  return std::make_unique<Api>(token, callback_url, proxy);
}

}  // namespace bot24::site::api
