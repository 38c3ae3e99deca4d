#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace bot24::test {

/// A loopback port that neither takes nor refuses a connection, like an address with a dead route.
class SilentPort {
 public:
  using tcp = boost::asio::ip::tcp;

  SilentPort() {
    listener_.bind({boost::asio::ip::address_v4::loopback(), 0});
    // Linux ignores callers while the queue is full, and this one holds a single connection.
    listener_.listen(0);
    filler_.connect(endpoint());
  }

  tcp::endpoint endpoint() const { return listener_.local_endpoint(); }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(endpoint().port()); }

 private:
  boost::asio::io_context context_;
  tcp::acceptor listener_{context_, tcp::v4()};
  tcp::socket filler_{context_};
};

}  // namespace bot24::test
