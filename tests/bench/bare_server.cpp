// The baseline in C++: what Beast costs with no work to do. It parses each request, and writes one
// reply that was serialised at the start. It has one thread, no timeouts and no erased types.
#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <iostream>
#include <memory>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

const std::string body =
    "<xml><ToUserName><![CDATA[o000000000000000000000000000]]></ToUserName>"
    "<FromUserName><![CDATA[gh_0123456789ab]]></FromUserName><CreateTime>1700000000</CreateTime>"
    "<MsgType><![CDATA[text]]></MsgType><Content><![CDATA[4 ÷ (1 − 5 ÷ 6) = 24]]></Content></xml>";
const std::string reply = "HTTP/1.1 200 OK\r\nContent-Type: application/xml\r\nContent-Length: " +
                          std::to_string(body.size()) + "\r\n\r\n" + body;

struct Session {
  Socket socket;
  boost::beast::flat_buffer buffer;
  http::request<http::string_body> request;
};

void serve(std::unique_ptr<Session> owner);

void answer(std::unique_ptr<Session> owner) {
  Socket& socket = owner->socket;
  asio::async_write(socket, asio::buffer(reply),
                    [owner = std::move(owner)](error_code error, std::size_t) mutable {
                      if (!error) serve(std::move(owner));
                    });
}

void serve(std::unique_ptr<Session> owner) {
  Session& session = *owner;
  session.request = {};
  http::async_read(session.socket, session.buffer, session.request,
                   [owner = std::move(owner)](error_code error, std::size_t) mutable {
                     if (!error) answer(std::move(owner));
                   });
}

void accept_next(asio::io_context& context, tcp::acceptor& acceptor) {
  acceptor.async_accept(context, [&](error_code error, Socket socket) {
    if (!error) {
      socket.set_option(tcp::no_delay(true));
      auto session = std::make_unique<Session>(Session{std::move(socket)});
      // Beast reads only 512 bytes at a time into a buffer that has no more room.
      session->buffer.reserve(4096);
      serve(std::move(session));
    }
    accept_next(context, acceptor);
  });
}

}  // namespace

int main() {
  asio::io_context context(1);
  tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  std::cerr << "listening on http://" << acceptor.local_endpoint() << '\n';
  accept_next(context, acceptor);
  context.run();
}
