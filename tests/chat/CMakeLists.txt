bot24_test(chat HEADERS standard LINKS bot24_chat)
