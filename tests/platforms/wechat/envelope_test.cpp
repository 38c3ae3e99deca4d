#include <set>

#include "bot/platforms/wechat/refusal.hpp"
#include "bot/platforms/wechat/used_signatures.hpp"
#include "tests/platforms/wechat/account.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

const std::string aes_key = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG";
const Settings safe_mode{{"wechat.app_id", "wx24"}, {"wechat.aes_key", aes_key}};
const wechat::Cipher cipher = *wechat::Cipher::make(aes_key, "wx24");

/// In the compatible mode, `plain` has the message's own elements too.
net::Response post_encrypted(Account& account, const std::string& encrypted,
                             std::string plain = "<xml></xml>", std::string signature = {}) {
  const auto target = account.target(account.timestamp());
  if (signature.empty())
    signature = Account::sign({"token24", account.timestamp(), account.nonce(), encrypted});
  plain.insert(plain.rfind("</xml>"), "<Encrypt>" + encrypted + "</Encrypt>");
  return account.http().post(target + "&encrypt_type=aes&msg_signature=" + signature, plain);
}

void check_refused(const net::Response& response, const std::string& cause) {
  CHECK(response.status == 403);
  CHECK_THAT(response.body, has(cause));
}

std::string problems_of(const Settings& settings) {
  return fmt::format("{}", fmt::join(problems_with(settings), "\n"));
}

}  // namespace

TEST_CASE("one cipher never gives the same text twice, and reads each back") {
  std::set<std::string> seen;
  for (int count = 0; count < 1000; ++count) {
    const auto encrypted = cipher.encrypt("<xml/>");
    REQUIRE(seen.insert(encrypted).second);
    REQUIRE(cipher.decrypt(encrypted) == "<xml/>");
  }
}

TEST_CASE("the handshake is echoed as plain text, in every mode") {
  Account account(GENERATE(Settings(), safe_mode));
  const auto target = account.target(account.timestamp());
  const auto response = account.http().get(target + "&echostr=%3Cb%3E42");
  CHECK(response.body == "<b>42");
  CHECK(response.headers.get("Content-Type").starts_with("text/plain"));
  CHECK(account.http().get(account.target(account.timestamp())).status == 400);
}

TEST_CASE("a forged or stale request is refused, with the likely cause") {
  Account account;
  const std::string method = GENERATE("GET", "POST");
  const auto send = [&](const std::string& target) {
    return account.http().send(method, target + "&echostr=1", account.text("1 4 5 6"));
  };
  check_refused(send("/wechat?"), "no signature");
  check_refused(send(account.target(account.timestamp(), "other")), "wechat.token");
  for (const auto& timestamp : {account.timestamp(601s), account.timestamp(-601s), std::string(),
                                std::string("-9223372036854775808"), account.timestamp() + "x"}) {
    check_refused(send(account.target(timestamp)), "clock");
  }
  CHECK(send(account.target(account.timestamp(600s))).status == 200);
  CHECK(send(account.target(account.timestamp(-600s))).status == 200);
}

TEST_CASE("a signature serves only the message that it first came with, and its retries") {
  Account account;
  const auto [timestamp, nonce] = std::pair{account.timestamp(), account.timestamp(1s)};
  const auto signature = Account::sign({"token24", timestamp, nonce});
  const auto target = Account::target_with(signature, timestamp, nonce);
  const auto first = account.text("1 4 5 6");
  for (int tries = 0; tries < 3; ++tries)
    CHECK_THAT(account.http().post(target, first).body, has("= 24"));

  const auto respelled = fmt::format("/wechat/?nonce={}&x=1&timestamp={}&signature=%{:x}{}", nonce,
                                     timestamp, int{signature[0]}, signature.substr(1));
  auto same_id = first;
  same_id.replace(same_id.find("1 4 5 6"), 7, "stats");
  for (const auto& reused :
       {target, respelled, Account::target_with(signature, nonce, timestamp)}) {
    for (const auto& body : {account.text("stats", "bo"), same_id})
      check_refused(account.http().post(reused, body), "has served another message");
    check_refused(account.http().get(reused + "&echostr=1"), "has served another message");
  }
  CHECK_THAT(account.reply_to(first), has("= 24"));
}

TEST_CASE("a signature that came with a handshake or a refused message serves no other") {
  Account account;
  const auto target = account.target(account.timestamp());
  SECTION("the handshake") { CHECK(account.http().get(target + "&echostr=1").body == "1"); }
  SECTION("safe mode") {
    check_refused(account.http().post(target, "<xml><Encrypt>x</Encrypt></xml>"), "safe mode");
  }
  SECTION("a broken body") { CHECK(account.http().post(target, "<xml").status == 400); }
  check_refused(account.http().post(target, account.text("stats")), "has served another message");
}

TEST_CASE("a backend gets no plain message that was put beside an overheard encrypted one") {
  StandIn backend;
  backend.on("/old", net::text_response(200, "theirs"));
  auto settings = safe_mode;
  settings["wechat.forward_url"] = backend.url() + "/old";
  Account account(settings);
  const auto encrypted = cipher.encrypt(account.text("1024"));
  CHECK(post_encrypted(account, encrypted).body == "theirs");

  const auto overheard = backend.requests("/old").at(0);
  auto forged = account.text("stats", "bo");
  forged.insert(forged.rfind("</xml>"), "<Encrypt>" + encrypted + "</Encrypt>");
  check_refused(account.http().post("/wechat?" + overheard.encoded_query, forged),
                "has served another message");
  CHECK(backend.requests("/old").size() == 1);
}

TEST_CASE("a message's own signature does not pass for a query's") {
  Account account;
  const auto encrypted = "A" + cipher.encrypt(account.text("1 4 5 6"));
  const auto msg_signature = Account::sign({"token24", account.timestamp(), "7", encrypted});
  const auto target =
      Account::target_with(msg_signature, account.timestamp(), net::url_encode("7" + encrypted));
  check_refused(account.http().post(target, account.text("stats")), "the nonce is too long");
}

TEST_CASE("a full table of signatures takes new ones, and refuses those it may have forgotten") {
  wechat::UsedSignatures used(2);
  const auto claim = [&](int second, std::string_view content) {
    const auto query =
        fmt::format("signature={}&timestamp={}", net::sha1_hex(std::to_string(second)), second);
    used.claim(*net::Form::parse(query), content);
  };
  for (int second = 1; second <= 7; ++second) claim(second, "first");
  for (int second = 1; second <= 4; ++second)
    CHECK_THROWS_WITH(claim(second, "other"), has("older than those that the bot remembers"));
  for (int second = 5; second <= 7; ++second) {
    CHECK_THROWS_WITH(claim(second, "other"), has("has served another message"));
    CHECK_NOTHROW(claim(second, "first"));
  }
}

TEST_CASE("with a key, only the encrypted message counts, and the reply is encrypted") {
  Account account(safe_mode);
  const auto plain = GENERATE(false, true) ? account.text("3 3 8 8", "bo") : "<xml></xml>";
  const auto response = post_encrypted(account, cipher.encrypt(account.text("1 4 5 6")), plain);
  const wechat::Fields sealed(response.body);
  CHECK(sealed["MsgSignature"] ==
        Account::sign({"token24", std::string(sealed["TimeStamp"]), std::string(sealed["Nonce"]),
                       std::string(sealed["Encrypt"])}));
  CHECK_THAT(cipher.decrypt(sealed["Encrypt"]), has("4 ÷ (1 − 5 ÷ 6)") && has("ann"));
}

TEST_CASE("with a key, whatever does not open is refused") {
  Account account(safe_mode);
  const auto xml = account.text("1 4 5 6");
  const auto other_key = *wechat::Cipher::make(std::string(43, 'Z'), "wx24");
  const auto other_account = *wechat::Cipher::make(aes_key, "wx25");
  check_refused(account.post(xml), "plain mode");
  check_refused(post_encrypted(account, cipher.encrypt(xml), xml, "0123"), "msg_signature");
  check_refused(post_encrypted(account, other_key.encrypt(xml)), "wechat.aes_key");
  check_refused(post_encrypted(account, other_account.encrypt(xml)), "wechat.app_id");
  CHECK(post_encrypted(account, "not base64").status == 400);
  CHECK(post_encrypted(account, cipher.encrypt("not XML")).status == 400);
}

TEST_CASE("a cipher text that is cut or damaged is refused") {
  const auto whole = *net::base64_decode(cipher.encrypt(std::string(100, 'x')));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(cipher.decrypt(net::base64_encode(whole.substr(0, size))), wechat::Refusal);
  }
  // In CBC, these bytes of the first block flip those of the length in the second.
  for (std::size_t at = 0; at < 4; ++at) {
    auto damaged = whole;
    damaged[at] = static_cast<char>(~damaged[at]);
    CHECK_THROWS_AS(cipher.decrypt(net::base64_encode(damaged)), wechat::Refusal);
  }
}

TEST_CASE("without a key, the compatible mode works and the safe mode is explained") {
  Account account;
  const auto xml = account.text("1 4 5 6");
  CHECK_THAT(post_encrypted(account, cipher.encrypt(xml), xml).body, has("4 ÷ (1 − 5 ÷ 6)"));
  check_refused(post_encrypted(account, cipher.encrypt(xml)), "set wechat.aes_key");
}

TEST_CASE("without its token the platform is off") {
  CHECK(RunningBot().http().get("/wechat").status == 404);
}

TEST_CASE("settings are checked against each other") {
  CHECK_THAT(problems_of({{"wechat.app_id", "wx24"}, {"wechat.aes_key", "short-secret"}}),
             has("wechat.aes_key") && has("43") && !has("short-secret"));
  CHECK_THAT(problems_of({{"wechat.aes_key", aes_key}}), has("aes_key needs wechat.app_id"));
  CHECK_THAT(problems_of({{"wechat.app_secret", "s"}}), has("app_secret needs wechat.app_id"));
  CHECK_THAT(problems_of({{"wechat.fallback", "loud"}}), has("wechat.fallback"));
  CHECK_THAT(problems_of({{"wechat.proxy", "socks5://127.0.0.1:1"}}), has("wechat.proxy"));
}

}  // namespace bot24::test
