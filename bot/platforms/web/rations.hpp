#pragma once

#include "bot/chat/reader.hpp"
#include "bot/net/headcount.hpp"
#include "bot/net/quota.hpp"

namespace bot24::platforms::web {

/// Anyone can get a new cookie, so these limits go by address. Used from any thread.
class Rations {
 public:
  Rations(const net::Rationing& rationing, std::int64_t rooms_per_day,
          const chat::Catalogues& catalogues);

  /// For the page and its files.
  net::Quota files;
  /// For every call of the page's, and every message on a socket.
  net::Quota moves;
  net::Quota rooms;
  net::Headcount sockets;

  /// The reply to a text that asks for one room more than its address may make.
  std::optional<chat::Reply> refuse_room(const net::Request& request, std::string_view text,
                                         std::string_view language);

 private:
  const chat::Catalogues& catalogues_;
  const chat::Reader reader_;
};

}  // namespace bot24::platforms::web
