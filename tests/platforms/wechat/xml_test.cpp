#include "tests/platforms/wechat/account.hpp"

namespace bot24::test {

TEST_CASE("numbers are written bare, and texts as CDATA") {
  for (const std::string& text : {std::string(50'000, 'x'), std::string("y"), std::string()}) {
    CHECK(wechat::write_xml({{"A", text}, {"B", "1", true}}) ==
          "<xml><A><![CDATA[" + text + "]]></A><B>1</B></xml>");
    CHECK(wechat::write_xml({{"A", "2", true}}) == "<xml><A>2</A></xml>");
    CHECK(wechat::write_xml({{"A", "3"}}) == "<xml><A><![CDATA[3]]></A></xml>");
  }
}

TEST_CASE("no text can end its own section") {
  const std::string text = GENERATE("]]>", "a]]]>]]><B>b</B>", "]]", "<![CDATA[x]]>");
  CHECK(wechat::Fields(wechat::write_xml({{"A", text}}))["A"] == text);
}

TEST_CASE("an element's sections are joined, and leave its neighbours whole") {
  const wechat::Fields fields(
      "<xml><A>a</A><B><![CDATA[]]>x&amp;<i>no</i><![CDATA[y]]]]><![CDATA[>]]>z</B><C>c</C></xml>");
  CHECK(fields["A"] == "a");
  CHECK(fields["B"] == "x&y]]>z");
  CHECK(fields["C"] == "c");
}

}  // namespace bot24::test
