# Every company and person here is made up.
company: Clearloft Air
currency: USD
phone: "+1 {area} 555 01{line:02}" # 555-0100 to 555-0199 are reserved for fiction
full_name: "{given} {family}"
deal_name: "{customer} {project}"
between_sentences: " "

head: [Helen Marsh, helen.marsh]
head_team: Sales
admin: [Omar Haddad, omar.haddad]
teams:
  - name: East
    cities: [Boston, Albany, Richmond]
    manager: [Daniel Okafor, daniel.okafor]
    reps: [[Maya Lindqvist, maya.lindqvist], [Tom Brennan, tom.brennan], [Priya Raman, priya.raman], [Luis Ferrer, luis.ferrer]]
  - name: Central
    cities: [Omaha, Madison, Tulsa]
    manager: [Grace Whitlock, grace.whitlock]
    reps: [[Nate Kowalski, nate.kowalski], [Aisha Bello, aisha.bello], [Colin Dray, colin.dray]]
  - name: West
    cities: [Tacoma, Fresno, Boise]
    manager: [Victor Amado, victor.amado]
    reps: [[Hana Mori, hana.mori], [Jesse Tolliver, jesse.tolliver], [Ruth Adler, ruth.adler]]

# Systems for businesses, then the refill, then the unit for homes.
products:
  - {name: Breeze 400, series: Office, list_price: 900}
  - {name: Breeze 800, series: Office, list_price: 1600}
  - {name: Sterile Pro, series: Clinical, list_price: 3200}
  - {name: Gale Max, series: Industrial, list_price: 4500}
  - {name: Filter Pack, series: Supplies, list_price: 80}
  - {name: Nest Mini, series: Home, list_price: 300}

# Six for each rep. The first two begin alike, so that "Harbor" could mean either.
customers: [
  Harborview, Harborstone, Kestrel, Alderwick, Brightmoor, Copperfen,
  Dunmarrow, Elmsworth, Foxhollow, Glenbarrow, Ironvale, Juniper Row,
  Larkmead, Millbrace, Norhaven, Oakmantle, Pinecroft, Quillon,
  Redwater, Saltmarsh, Thornbury, Umberly, Vantry, Westerleigh,
  Yarrow, Zephyrine, Ashgrove, Bellwether, Cinderpeak, Driftway,
  Emberton, Fallowfield, Granite Bay, Hollins, Inglenook, Jasperline,
  Kingfisher, Lanternhill, Mossbank, Nettlefold, Orchard Gate, Pemberley,
  Quarrymont, Rookwood, Silverbirch, Tidewell, Upland, Verdance,
  Wrenfield, Amberlow, Bracken, Cobalt Ridge, Dovetail, Eastmere,
  Flintlock, Goldcrest, Heronsgate, Ivybridge, Loamshire, Marlowe,
]
industries:
  - [Healthcare, "{name} Medical Group, Inc."]
  - [Real estate, "{name} Property Management LLC"]
  - [Logistics, "{name} Freight and Storage Co."]
  - [Education, "{name} Academy of {city}"]
  - [Manufacturing, "{name} Precision Works Corp."]
  - [Hospitality, "{name} Hotels and Resorts Ltd."]
  - [Software, "{name} Software Systems, Inc."]
consumers: [
  Abigail Stroud, Ben Castellan, Carla Ruiz, Dev Malhotra, Edith Crane, Felix Wong, Gina Paretti,
  Hugo Lambert, Iris Novak, Jonah Pike, Keiko Arai, Leo Baptiste, Mona Sayed, Neil Forsyth,
  Opal Winters, Pablo Serra, Quinn Avery, Rosa Delmar, Silas Boone, Tess Halloran,
]
given_names: [Alice, Brian, Chloe, Derek, Elena, Frank, Gwen, Ivan, Joan, Karim, Laura, Martin, Nora, Owen, Paula, Simon]
family_names: [Abbott, Barros, Chandler, Dietz, Ellery, Fontaine, Gupta, Hale, Ito, Jansen, Keane, Lowell, Mensah, Nguyen]
titles: # the last kind decides
  - [Facilities Manager, Office Manager, Safety Officer]
  - [Procurement Lead, Senior Buyer]
  - [Chief Operating Officer, Finance Director, General Manager]
projects: [head office, new wing, fleet renewal, second site, pilot, meeting rooms, canteen, laboratory,
  warehouse, expansion, lobby refit, training centre]

won: Won
lost: Lost
loss_reasons: {quiet: No response, pushed: Project postponed, cut: Budget cut, competitor: Chose a competitor, weak: No decision}
dimensions:
  budget: {sound: Money is set aside in this year's facilities budget., weak: No budget is approved yet.}
  authority: {sound: We know who signs and how., weak: It is unclear who signs.}
  need: {sound: Staff complaints are on record., weak: They call it nice to have.}
  timeline: {sound: The installation date is agreed., weak: They will not name a date.}
  champion: {sound: The facilities team argues our case., weak: Our sponsor has moved to another role.}

slots:
  pain: [dust, stale air, odours, pollen, smoke from outside]
  place: [the open-plan floor, the meeting rooms, the reception area, the basement, the staff canteen]
  weekday: [Monday, Tuesday, Wednesday, Thursday, Friday]
  weeks: [three, four, six, eight]
  percent: [5, 8, 10, 12]
  rival: [Aerovane, PureHaven, Nimbusline]

# In an exchange the rep speaks first.
openings:
  - ["Hi {contact}, it's {rep} from Clearloft. Is this still a good time?", "Yes, I have a few minutes before my next meeting."]
  - ["Thanks for making time, {contact}. How has your week been?", "Busy. We have auditors in, so let's get to it."]
  - ["Hello {contact}. I have two things to cover, then it's over to you.", "Good, I have a couple of questions too."]
  - ["{contact}, {rep} here. Did my email reach you?", "It did. I only skimmed it, so walk me through it."]

stages:
  - name: Discovery
    next_step: Survey the site
    to_dos: [Send the case study, Book the site survey, Ask for the floor plans]
    tasks:
      - name: Find the main problem
        need: "Less {pain} in {place}."
        done:
          - ["What made you start looking at air quality now?", "Complaints about {pain}, mostly in {place}. It's been every week lately."]
          - ["If you could fix one room tomorrow, which would it be, and why?", "Easily {place}. People avoid it because of the {pain}."]
        missed:
          - ["Let me start with an overview of our whole range.", "All right, though I'm not sure yet what we need."]
        done_note: "The main problem is {pain} in {place}."
        missed_note: The need is still unclear.
      - name: Confirm the budget
        done:
          - ["Is there money set aside for this, or does it need a business case?", "There's a line in the facilities budget. It should cover about {quantity} units."]
          - ["What range did you have in mind, so I don't propose the wrong thing?", "Finance has approved enough for roughly {quantity} units."]
        missed:
          - ["We can leave the money side for another day.", "Fine. I haven't asked finance anyway."]
        done_note: "There is budget for about {quantity} units."
        missed_note: Budget was not confirmed.
  - name: Evaluation
    next_step: Review the trial results
    to_dos: [Deliver the trial unit, Send the test report, Share the sensor readings]
    tasks:
      - name: Show the product at work
        done:
          - ["Here are the readings with the {product} running. Particles fell by two thirds in an hour.", "That's better than I expected. Can I have that chart?"]
          - ["This is the {product} at full speed. Can you still hear me clearly?", "I can. The ones we have now are much louder."]
        missed:
          - ["I don't have the readings with me, but the brochure covers it.", "I was hoping to see real numbers."]
        done_note: "Showed the {product}, and it went down well."
        missed_note: No demonstration was given.
      - name: Identify who decides
        done:
          - ["Who else has to agree before this goes ahead?", "Facilities recommends, procurement checks the terms, and the leadership team signs."]
          - ["How was your last purchase of this size approved?", "It went to the monthly leadership meeting. That took about {weeks} weeks."]
        missed:
          - ["I assume the approval is a formality?", "Well, it's a bit more complicated than that."]
        done_note: The approval route is known.
        missed_note: It is not clear who approves.
  - name: Proposal
    next_step: Walk through the proposal
    to_dos: [Send the revised quote, Work out three years of running costs, Arrange a reference call]
    tasks:
      - name: Present the price
        done:
          - ["The quote covers {quantity} units of the {product}, installation and a year of filters.", "So nothing extra in the first year? That makes it easier to defend."]
          - ["Let's go through the quote line by line, starting with the {quantity} units.", "The hardware looks fine. It's the filter cost I'll be asked about."]
        missed:
          - ["The price is in the attachment, whenever you get a moment.", "I'll try, but I have a lot to read this week."]
        done_note: "Went through the quote for {quantity} units."
        missed_note: The price was not discussed.
      - name: Agree the timeline
        need: "Units running within {weeks} weeks of signing."
        done:
          - ["When do the units need to be running?", "Within {weeks} weeks of signing, before the inspection."]
          - ["If we install over a weekend, does {weeks} weeks from signing work?", "Yes, as long as {place} is done first."]
        missed:
          - ["There's no rush on our side.", "Then it may well wait until things calm down here."]
        done_note: "They want installation within {weeks} weeks of signing."
        missed_note: No date was agreed.
  - name: Negotiation
    next_step: Agree terms and get the contract signed
    to_dos: [Send the contract, Get the discount approved, Answer the legal team's questions]
    tasks:
      - name: Settle the terms
        done:
          - ["I can ask for {percent} percent off if you commit to two years of filters.", "That's fair. Put it in writing and I'll back it."]
          - ["Would half on order and half on installation solve the payment question?", "Yes, finance can live with that."]
        missed:
          - ["I'd have to check what we can do on terms.", "We did raise this last time."]
        done_note: Terms are agreed in principle.
        missed_note: Terms are still open.
      - name: Ask for the order
        done:
          - ["Is there anything left that would stop you from signing?", "Only the warranty clause. Legal should clear it by {weekday}."]
          - ["Shall I reserve the {quantity} units for you?", "Please do. I'll raise the purchase order."]
        missed:
          - ["Take all the time you need with the contract.", "Thanks. It's in the pile."]
        done_note: Asked for the order, and they are willing.
        missed_note: Did not ask for the order.

follow_up: {email: Sent a summary of the call., video: Review of the open points}

closing:
  name: Agree a next step
  done:
    - ["Can we speak again next {weekday}? I'll send a summary today.", "That works. Send me an invitation."]
    - ["I'll write this up, and let's review it together next {weekday}.", "Make it the morning and I'll be there."]
  missed:
    - ["I'll leave it with you, then.", "Sure. We'll be in touch."]
    - ["Let me know if anything comes up.", "Will do. Bye for now."]
  done_note: "Agreed to speak next {weekday}."
  missed_note: No follow-up was booked.

# Comments are for a score of 2 or less, 3, 4 and 5. Objections, each with the customer's words,
# are in the order of the exchanges that answer them.
skills:
  - name: Questioning
    strong:
      - ["What does the problem cost you in a normal month?", "A few sick days, and a lot of my time answering emails."]
      - ["What have you tried so far, and where did it fall short?", "Some cheap portable units. Nobody changed the filters."]
    weak:
      - ["You'd want cleaner air, right?", "I suppose so."]
      - ["So everything's fine with the plan, yes?", "More or less."]
    comments: [Asked only closed questions., Asked an open question but did not follow it up., Open questions drew out useful detail., One question got to what is really at stake.]
  - name: Listening
    strong:
      - ["So what matters most is {place}, with no disruption during the day. Have I got that right?", "Exactly. And it has to be quiet."]
      - ["You sounded unsure just then. What's on your mind?", "Who looks after the units. My team is already stretched."]
    weak:
      - ["Sorry to cut in, but I must tell you about our app.", "I hadn't quite finished."]
      - ["Remind me, which rooms was this for?", "I did go over that earlier."]
    comments: [Talked past the customer., Checked understanding but moved on quickly., Picked up on the customer's concern., Made the customer feel understood and learned something new.]
  - name: Handling objections
    objections:
      - [It looks expensive., "I have to say, it looks expensive for what it does."]
      - [The units may be too loud., "My worry is noise. People sit right beside these things."]
    strong:
      - ["You mentioned that it looks expensive. Compared with what?", "With doing nothing, honestly.", "Then let's put a figure on doing nothing, and you can judge.", "That would help me upstairs."]
      - ["You were worried about noise. Would a week with one beside your desk settle it?", "It would, yes."]
    weak:
      - ["I know you think it's expensive, but quality costs money.", "That won't convince our finance team."]
      - ["Nobody else has complained about the noise.", "Well, we might."]
    comments: [Brushed the objection aside., Answered the objection but did not check that it was settled., Met the objection with a practical offer., Turned the objection into a reason to go on.]
  - name: Explaining value
    strong:
      - ["The filters last twice as long, so your team climbs half as many ladders.", "That alone would please them."]
      - ["You get a monthly report, so the next complaint about {pain} can be answered with data.", "I could use that at the staff meeting."]
    weak:
      - ["It has an H13 filter, a brushless motor and six sensors.", "I don't really know what that means for us."]
    comments: [Listed features with no benefit., Named a benefit but gave no figure., Tied a feature to the customer's daily work., Gave the customer an argument they can repeat.]

mentions:
  - topic: price
    exchange: ["Are you looking at anyone else?", "{rival} quoted about {percent} percent less than you.", "Does that include filters? Let's compare over three years.", "I'd have to check."]
    note: "{rival} has quoted less."
  - topic: delivery
    exchange: ["How do we compare with your other options?", "{rival} says they can deliver in a week.", "I'll check our stock today.", "Please do, because it matters."]
    note: "{rival} promises faster delivery."
  - topic: features
    exchange: ["Is anything missing from our offer?", "{rival} connects to our building system out of the box.", "We can do that through a gateway. I'll send the details.", "All right."]
    note: "They like how {rival} connects to the building system."
