#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/envelope.hpp"
#include "bot/platforms/wechat/incoming.hpp"
#include "bot/platforms/wechat/refusal.hpp"
#include "tests/tools/fuzz/promises.hpp"
#include "tests/tools/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

namespace wechat = platforms::wechat;

constexpr std::string_view token = "token";
constexpr std::string_view timestamp = "1800000000";
constexpr std::string_view nonce = "42";
constexpr game::Instant now{std::chrono::seconds{1'800'000'000}};

std::string signature_of(std::string_view encrypted) {
  std::array parts{token, timestamp, nonce, encrypted};
  std::ranges::sort(parts);
  return net::sha1_hex(fmt::to_string(fmt::join(parts, "")));
}

/// The reader's id and text, or the refusal's status. The request is signed, so it gets that far.
std::string receive(std::string_view body, std::string_view encrypted, const wechat::Keys& keys) {
  net::Request request{.body = std::string(body)};
  request.set_target(fmt::format("/wechat?timestamp={}&nonce={}&signature={}&msg_signature={}",
                                 timestamp, nonce, signature_of(""), signature_of(encrypted)));
  try {
    wechat::verify_query(request.query, keys, now);
    const auto fields = wechat::open_envelope(request, keys);
    const auto message = wechat::to_message(fields);
    if (!message) return "nothing";
    require_storable(*message);
    const wechat::Fields reply(wechat::write_xml({{"ToUserName", fields["FromUserName"]}}));
    require(reply["ToUserName"] == message->user.id, "the reply goes to the reader");
    return message->user.id + " " + message->text;
  } catch (const wechat::Refusal& refusal) {
    require(refusal.status == 400 || refusal.status == 403, "a refusal blames the request");
    return std::to_string(refusal.status);
  }
}

std::string receive_encrypted(const std::string& encrypted, const wechat::Keys& keys) {
  return receive(wechat::write_xml({{"Encrypt", encrypted}}), encrypted, keys);
}

}  // namespace

void fuzz_wechat(std::string_view body) {
  static const wechat::Keys plain{std::string(token)};
  static const wechat::Keys safe{std::string(token),
                                 wechat::Cipher::make(std::string(43, 'k'), "wx0123456789abcdef")};

  const auto heard = receive(body, "", plain);
  const auto encrypted = safe.cipher->encrypt(body);
  require(safe.cipher->decrypt(encrypted) == body, "the cipher gives back what it took");
  // Plain mode answers an `Encrypt` element with 403.
  require(receive_encrypted(encrypted, safe) == heard || heard == "403",
          "safe mode hears what plain mode does", heard);

  // In CBC, a byte flipped in one block flips in the next: the length, the padding or the app id.
  auto blocks = net::base64_decode(encrypted).value_or("");
  for (std::size_t i = 0; i + 1 < std::min<std::size_t>(body.size(), 4); i += 2) {
    const auto place = static_cast<unsigned char>(body[i]) % blocks.size();
    auto& byte = blocks[i == 0 ? place : blocks.size() - 1 - place];
    byte = static_cast<char>(byte ^ body[i + 1]);
  }
  receive_encrypted(net::base64_encode(blocks), safe);
  receive_encrypted(std::string(body), safe);
}

}  // namespace bot24::fuzz
