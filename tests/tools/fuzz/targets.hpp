#pragma once

#include <string_view>

/// Each takes any bytes, and aborts if the product breaks a promise on them.
namespace bot24::fuzz {

void fuzz_hand(std::string_view text);
void fuzz_expression(std::string_view text);

void fuzz_wechat(std::string_view body);
void fuzz_telegram(std::string_view body);
void fuzz_onebot(std::string_view body);
void fuzz_wecom(std::string_view body);
void fuzz_discord(std::string_view body);
void fuzz_qq(std::string_view body);
void fuzz_mcp(std::string_view body);
void fuzz_api(std::string_view body);
void fuzz_web(std::string_view body);

}  // namespace bot24::fuzz
