#pragma once

#include <boost/thread/synchronized_value.hpp>
#include <optional>

#include "bot/async/fault_log.hpp"
#include "bot/net/http.hpp"
#include "bot/service/service.hpp"

namespace bot24::site::web {

/// Who is asking, and from which page. A visitor is a random id in a cookie, signed with a key that
/// lives in the store. Called from any thread; the coroutines throw if that key cannot be had.
class VisitorAuth {
 public:
  VisitorAuth(service::Service& bot, std::string_view site_url)
      : bot_(bot), public_origin_(net::origin_of(site_url)) {}

  const std::string& public_origin() const { return public_origin_; }

  /// A refusal, unless the request comes from this site's own page.
  std::optional<net::Response> refuse_origin(const net::Request& request);

  /// Empty without a cookie that this service signed.
  awaitable<std::optional<std::string>> visitor(const net::Request& request);

  /// The Set-Cookie value that renews the request's visitor, or makes a new one.
  awaitable<std::string> cookie_for(const net::Request& request);

 private:
  awaitable<std::string> key();

  service::Service& bot_;
  const std::string public_origin_;
  async::FaultLog faults_;
  boost::synchronized_value<std::string> key_;
};

/// For a request that has no visitor.
net::Response ask_for_session();

/// For when the store fails, or the workers are all busy.
net::Response ask_to_retry();

}  // namespace bot24::site::web
