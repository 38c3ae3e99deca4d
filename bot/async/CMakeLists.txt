add_library(bot24_asio STATIC asio/asio.cpp)
target_link_libraries(bot24_asio PUBLIC bot24_common OpenSSL::SSL)

bot24_library(async HEADERS async LINKS bot24_asio)
