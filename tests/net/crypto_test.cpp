#include "bot/net/crypto.hpp"

#include "tests/support/catch.hpp"

namespace bot24::net {

TEST_CASE("digests match the examples of RFC 3174, 2202 and 4231") {
  CHECK(sha1_hex("abc") == "a9993e364706816aba3e25717850c26c9cd0d89d");
  const auto* text = "what do ya want for nothing?";
  CHECK(hmac_sha1_hex("Jefe", text) == "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79");
  CHECK(hmac_sha256_hex("Jefe", text) ==
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
}

TEST_CASE("base64 goes both ways, and refuses what is not base64") {
  CHECK(base64_encode("fooba") == "Zm9vYmE=");
  for (std::size_t size = 0; size < 70; ++size) {
    const auto bytes = random_bytes(size);
    CHECK(base64_decode(base64_encode(bytes)) == bytes);
  }
  CHECK(base64_decode("Zm9vYmF=") == "fooba");
  for (const auto* text : {"Zm9", "Zm9!", "====", "Z===", "Zg==Zg==", "    Zg==", "点="}) {
    CHECK_FALSE(base64_decode(text));
  }
}

TEST_CASE("secrets are equal only when they are the same") {
  const auto secret = random_hex(16);
  CHECK(secret.size() == 32);
  CHECK(secrets_equal(secret, std::string(secret)));
  CHECK_FALSE(secrets_equal(secret, random_hex(16)));
  CHECK_FALSE(secrets_equal(secret, secret.substr(0, 31)));
  CHECK_FALSE(secrets_equal(secret, ""));
}

}  // namespace bot24::net
