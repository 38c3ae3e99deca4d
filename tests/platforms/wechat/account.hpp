#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/envelope.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

namespace wechat = platforms::wechat;
using Settings = RunningBot::Settings;

/// An Official Account with the bot behind it, seen from WeChat's side.
class Account : public RunningBot {
 public:
  explicit Account(Settings settings = {}) : RunningBot(with_token(std::move(settings))) {}

  static std::string sign(std::vector<std::string> parts) {
    std::ranges::sort(parts);
    return net::sha1_hex(fmt::format("{}", fmt::join(parts, "")));
  }

  /// Each has a nonce of its own, as WeChat's have.
  std::string target(const std::string& timestamp, const std::string& token = "token24") {
    const auto own = std::to_string(++last_nonce_);
    return target_with(sign({token, timestamp, own}), timestamp, own);
  }

  static std::string target_with(const std::string& signature, const std::string& timestamp,
                                 const std::string& nonce) {
    return fmt::format("/wechat?signature={}&timestamp={}&nonce={}", signature, timestamp, nonce);
  }

  /// That of the last target.
  std::string nonce() const { return std::to_string(last_nonce_); }

  std::string timestamp(game::Duration off_by = {}) { return wechat::unix_seconds(now() + off_by); }

  std::string message(const std::string& type, const std::string& elements,
                      const std::string& reader = "ann") {
    const auto id = type == "event" ? "" : fmt::format("<MsgId>{}</MsgId>", ++last_id_);
    return fmt::format(
        "<xml><ToUserName>gh_24</ToUserName><FromUserName>{}</FromUserName><CreateTime>{}"
        "</CreateTime><MsgType>{}</MsgType>{}{}</xml>",
        reader, timestamp(), type, elements, id);
  }

  std::string text(const std::string& content, const std::string& reader = "ann") {
    return message("text", "<Content><![CDATA[" + content + "]]></Content>", reader);
  }

  net::Response post(const std::string& xml) { return http().post(target(timestamp()), xml); }

  /// The text that the reader sees, or `success` for silence.
  std::string reply_to(const std::string& xml) {
    const auto response = post(xml);
    REQUIRE(response.status == 200);
    if (response.body == "success") return response.body;
    return std::string(wechat::Fields(response.body)["Content"]);
  }

  std::string says(const std::string& content, const std::string& reader = "ann") {
    return reply_to(text(content, reader));
  }

 private:
  static Settings with_token(Settings settings) {
    settings.emplace("wechat.token", "token24");
    return settings;
  }

  std::uint64_t last_id_ = std::uint64_t{1} << 63;
  std::atomic<int> last_nonce_ = 0;
};

}  // namespace bot24::test
