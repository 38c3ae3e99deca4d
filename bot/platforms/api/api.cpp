#include "bot/platforms/api/api.hpp"

#include "bot/net/router.hpp"
#include "bot/platforms/api/callback.hpp"
#include "bot/platforms/api/incoming.hpp"
#include "bot/platforms/api/pictures.hpp"
#include "bot/platforms/api/reply_json.hpp"
#include "bot/platforms/api/solve_routes.hpp"
#include "bot/platforms/api/token.hpp"

namespace bot24::platforms::api {
namespace {

using net::Request;
using net::Response;

class Api final : public Platform {
 public:
  Api(std::string token, std::unique_ptr<Callback> callback)
      : token_(std::move(token)), callback_(std::move(callback)) {}

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    add_solve_routes(host);
    add_picture_route(host);
    if (token_.empty()) return;
    site_ = host.url;
    host.router.add("POST", "/api/v1/messages", [this, &bot = host.bot](const Request& request) {
      return receive(bot, request);
    });
    if (!callback_) return;
    callback_->set_site(site_);
    host.bot.add_sender(platform_name, *callback_);
  }

 private:
  awaitable<Response> receive(service::Bot& bot, const Request& request) const {
    if (auto refusal = refuse_without(token_, request)) co_return std::move(*refusal);
    chat::Message message;
    try {
      message = to_message(request.body);
    } catch (const std::invalid_argument& fault) {
      co_return net::error_response(400, fault.what());
    }
    const auto replies = co_await bot.handle(std::move(message));
    boost::json::object body;
    body["replies"] = to_json(replies, site_);
    co_return net::json_response(200, std::move(body));
  }

  const std::string token_;
  const std::unique_ptr<Callback> callback_;
  std::string site_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  const auto token = config.text("api.token");
  const auto proxy = config.url("api.proxy", "", {"http"});
  std::unique_ptr<Callback> callback;
  if (!config.url("api.callback_url").empty()) {
    if (token.empty()) config.reject("api.callback_url", "needs api.token, which signs the pushes");
    // Taken as written: to a receiver, a last slash makes another route.
    callback = std::make_unique<Callback>(config.text("api.callback_url"), token, proxy);
  }
  return std::make_unique<Api>(token, std::move(callback));
}

}  // namespace bot24::platforms::api
