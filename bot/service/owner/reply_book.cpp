#include "bot/service/owner/reply_book.hpp"

#include "bot/service/context.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::service {
namespace {

constexpr auto own_replies_topic = "own replies";

chat::OwnReplies own_replies_in(store::Transaction& tables) {
  return store::json_codec::decode<chat::OwnReplies>(tables.own_replies.load(),
                                                     "the record of the owner's replies");
}

}  // namespace

ReplyBook::ReplyBook(Context& context) : context_(context) {
  store::transact_and_wait(context.store, {}, [this](store::Transaction& tables) {
    keep_if_newer(own_replies_in(tables));
  });
  const auto reload = [this](auto&&...) { async::spawn(context_.executor, catch_up()); };
  context.store.peers().listen(own_replies_topic, {.on_news = reload, .on_change = reload});
}

awaitable<chat::OwnReplies> ReplyBook::load() {
  auto reading = read(context_.store, own_replies_in);
  auto own = co_await std::move(reading);
  keep_if_newer(own);
  co_return own;
}

awaitable<std::optional<chat::OwnReplies>> ReplyBook::save(chat::OwnReplies own) {
  const auto replaced = own.revision++;
  auto saving = transact(context_.store, {}, [&](store::Transaction& tables) {
    tables.own_replies.lock();
    if (own_replies_in(tables).revision != replaced) return false;
    tables.own_replies.save(store::json_codec::encode(own));
    return true;
  });
  const bool is_saved = co_await std::move(saving);
  if (!is_saved) co_return std::nullopt;
  keep_if_newer(own);
  context_.store.peers().tell(own_replies_topic, {});
  co_return own;
}

awaitable<void> ReplyBook::catch_up() {
  while (!context_.stopping) {
    try {
      co_await load();
      co_return;
    } catch (const store::Failure& failure) {
      context_.faults.note(fmt::format("store: cannot read the replies: {}", failure.what()));
    }
    co_await async::sleep_for(std::chrono::seconds{1});
  }
}

void ReplyBook::keep_if_newer(const chat::OwnReplies& own) {
  if (own.revision <= current()->own.revision) return;
  const auto edition = std::make_shared<const Edition>(Edition{own});
  auto kept = current_.synchronize();
  if (own.revision > (*kept)->own.revision) *kept = edition;
}

}  // namespace bot24::service
