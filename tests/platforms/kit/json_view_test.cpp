#include "bot/platforms/kit/json_view.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {

TEST_CASE("a field that is absent or of another type reads as empty, until it is checked") {
  const auto body = boost::json::parse(R"({"user":{"id":7,"name":"二十四","card":null}})");
  const auto user = platforms::kit::JsonView(body)["user"];
  CHECK(user["id"].text().empty());
  CHECK(user["id"].id() == "7");
  CHECK(user["name"]["first"].number() == 0);
  CHECK(user["card"].checked_text(3).empty());
  CHECK(user["name"].checked_text(3) == "二十四");

  CHECK_THROWS_WITH(user["card"].required(), "user.card is missing");
  CHECK_THROWS_WITH(user["id"].checked_text(3), "user.id must be a string");
  CHECK_THROWS_WITH(user["name"].checked_text(2), "user.name may have 2 characters");
}

}  // namespace bot24::test
