#include "bot/platforms/wechat/responder.hpp"

#include "bot/platforms/wechat/content.hpp"
#include "bot/service/owner/reply_book.hpp"

namespace bot24::platforms::wechat {
namespace {

using Content = std::optional<std::string>;

/// One message on its way to its answer.
struct Exchange {
  const Responder& responder;
  service::Service& bot;
  chat::Message message;
  std::shared_ptr<const service::ReplyBook::Edition> edition = bot.reply_book().current();
  const chat::OwnReplies& own = edition->own;

  /// WeChat waits only five seconds, so a message does not queue behind its chat's last.
  awaitable<service::Handled> play() { return bot.handle(std::move(message)); }

  Content content_of(const service::Handled& handled) const {
    if (!handled.replies.empty()) return to_content(handled.replies, responder.links);
    return handled.for_the_game ? Content("") : std::nullopt;
  }

  std::string under(std::string content) const {
    const auto menu_word = bot.catalogues()["zh"].say("wechat.menu_word");
    return with_menu(std::move(content), own.menu, menu_word, responder.links);
  }

  bool asks_for_menu(const std::string& key) const {
    return !own.menu.empty() && std::ranges::any_of(bot.catalogues().all(), [&](const auto& one) {
      return key == chat::key_of_keyword(one.say("wechat.menu_word"));
    });
  }

  awaitable<Content> welcome() {
    std::string text = responder.fixed.welcome.empty() ? own.welcome : responder.fixed.welcome;
    if (text.empty()) {
      const auto handled = co_await play();
      text = content_of(handled).value_or("");
    }
    co_return under(std::move(text));
  }

  awaitable<Content> carry_out(const chat::KeywordReply& reply) {
    if (reply.command.empty()) co_return reply.text;
    message.text = reply.command;
    message.is_for_this_bot = message.from_menu = true;
    const auto handled = co_await play();
    co_return content_of(handled);
  }

  /// A keyword such as `1` is a part of many hands, so what is surely for the game stays with it.
  awaitable<Content> carry_out_unless_for_the_game(const chat::KeywordReply& reply) {
    chat::Message strict = message;
    strict.strict = true;
    const auto handled = co_await bot.handle(std::move(strict));
    if (handled.for_the_game) co_return content_of(handled);
    co_return co_await carry_out(reply);
  }
};

}  // namespace

awaitable<Content> Responder::answer(service::Service& bot, chat::Message message) const {
  const chat::Event event = message.event;
  Exchange exchange{*this, bot, std::move(message)};
  if (event == chat::Event::arrived && !has_backend) co_return co_await exchange.welcome();

  const chat::Keywords& keywords = exchange.edition->keywords;
  const bool has_keywords =
      !fixed.keywords.empty() || !keywords.empty() || !exchange.own.menu.empty();
  if (event == chat::Event::text && has_keywords) {
    const auto key = chat::key_of_keyword(exchange.message.text);
    if (const auto* reply = fixed.keywords.reply_to_whole(key)) co_return reply->text;
    if (const auto* reply = keywords.reply_to_whole(key))
      co_return co_await exchange.carry_out(*reply);
    if (exchange.asks_for_menu(key)) co_return exchange.under("");
    if (const auto* reply = keywords.reply_to_part(key))
      co_return co_await exchange.carry_out_unless_for_the_game(*reply);
  }

  const std::string& otherwise = exchange.own.otherwise;
  const bool has_otherwise = !otherwise.empty() && !has_backend;
  if (has_otherwise && event == chat::Event::unreadable) co_return otherwise;
  const auto handled = co_await exchange.play();
  if (event == chat::Event::left) co_return std::nullopt;
  if (has_otherwise && !handled.for_the_game && !handled.sender_is_banned) co_return otherwise;
  co_return exchange.content_of(handled);
}

}  // namespace bot24::platforms::wechat
