#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace bot24::async {

/// How the replicas on one store share out work, and tell each other news. As it stands here, it
/// serves a store that has one process. Called from any thread.
class Peers {
 public:
  using Id = std::int64_t;

  /// Both are called on the store's own thread, and must not wait.
  struct Listener {
    std::function<void(Id sender, const std::string& text)> on_news;
    /// A replica came or went, so news may have been lost; or the lease of this name was won.
    std::function<void()> on_change;
  };

  virtual ~Peers() = default;

  /// A lease has at most one holder among those who want it.
  virtual void want(const std::string& /*lease*/, bool /*wanted*/) {}
  virtual bool holds(const std::string& /*lease*/) const { return true; }

  virtual bool may_have_others() const { return false; }
  /// Reaches every other replica's listener, in order.
  virtual void tell(const std::string& /*topic*/, std::string /*text*/) {}
  virtual void listen(const std::string& /*topic*/, Listener /*listener*/) {}
};

}  // namespace bot24::async
