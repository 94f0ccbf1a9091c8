echo:
  voice: "I heard:"
  recording: "I heard in the recording:"
  photo: "I read in the photo:"
  chat: "I read in what you forwarded:"
empty:
  voice: I heard no words in that. Please record it again, or type it.
  recording: I heard no words in that recording.
  photo: I found no text in that photo. Try a closer one, in good light.
  chat: I found no text in what you forwarded. Send its photos and files on their own.

no_speech: I can only read text here, since speech is not set up. Please type it, or ask an admin to set `SALESCOACH_SPEECH_MODEL`.
no_vision: I can only read text here, since photos are not set up. Please type what it says, or ask an admin to set `SALESCOACH_VISION_MODEL`.
no_model: I can't work from photos, recordings or forwarded chats without a model. An admin can set `SALESCOACH_MODEL`.
too_many: I can take {limit} photos, recordings or forwarded chats in one message. Please send them a few at a time.
too_large: That is over {limit} MB, which is more than I can take. Please send a shorter or smaller one.
unknown_photo: I can't open that picture. Please send it as JPEG, PNG, WebP or GIF.
not_fetched: "I couldn't fetch that. {reason}"
speech_failed: "The speech service failed: {reason}. Please send it again later, or type it."
vision_failed: "The service that reads photos failed: {reason}. Please send it again later, or type what it says."
