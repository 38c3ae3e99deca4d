#pragma once

#include <boost/thread/synchronized_value.hpp>
#include <memory>
#include <optional>

#include "bot/async/waiting.hpp"
#include "bot/chat/own_replies.hpp"

namespace bot24::service {

struct Context;

/// The owner's replies. Every replica keeps them in memory, so that no message waits for them.
class ReplyBook {
 public:
  struct Edition {
    chat::OwnReplies own;
    chat::Keywords keywords{own.replies};
  };

  /// Waits for the store, and throws if that fails.
  explicit ReplyBook(Context& context);

  std::shared_ptr<const Edition> current() const { return current_.get(); }

  /// These throw if the store fails.
  awaitable<chat::OwnReplies> load();
  /// Gives them with their next revision. Empty if the store no longer has their present one.
  awaitable<std::optional<chat::OwnReplies>> save(chat::OwnReplies own);

 private:
  awaitable<void> catch_up();
  void keep_if_newer(const chat::OwnReplies& own);

  Context& context_;
  boost::synchronized_value<std::shared_ptr<const Edition>> current_{std::make_shared<Edition>()};
};

}  // namespace bot24::service
