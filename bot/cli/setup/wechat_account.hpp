#pragma once

#include "bot/cli/setup/wizard.hpp"
#include "bot/platforms/wechat/api.hpp"
#include "bot/platforms/wechat/carry_over.hpp"

namespace bot24::cli::setup {

/// WeChat's API, with the settings as they are now.
class WeChatCalls {
 public:
  explicit WeChatCalls(Wizard& wizard);

  platforms::wechat::ApiResult try_credentials() { return loop_.wait_for(api_.try_credentials()); }
  platforms::wechat::ApiResult call(std::string path, boost::json::value body = {}) {
    return loop_.wait_for(api_.call(std::move(path), std::move(body)));
  }

 private:
  WeChatCalls(EventLoop& loop, const platforms::wechat::Account& account);

  EventLoop& loop_;
  net::Client client_;
  platforms::wechat::Api api_;
};

/// The replies and the menu that an Official Account has before the switch.
class Belongings {
 public:
  /// Reads them, if the credentials work.
  Belongings(Wizard& wizard, bool has_credentials);

  /// Before the switch: shows what can be carried over, and gives that to the running bot, once.
  void carry_over();
  /// After it, since until then nobody would answer a tap.
  void publish_menu();

 private:
  platforms::wechat::CarryOver plan(bool with_unused) const;
  void show(const platforms::wechat::CarryOver& plan);

  Wizard& wizard_;
  WeChatCalls wechat_;
  std::optional<platforms::wechat::AccountState> account_;
  /// Why they could not be read.
  std::string fault_;
  bool may_publish_ = false;
};

}  // namespace bot24::cli::setup
