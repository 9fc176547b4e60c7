# Support bots as they are in use: terse phrases, hasty users, and strays on the bot's own subject.
# Model-written and model-labelled, and kept out of the fit. `none` lists messages that fit no agent of that bot.
bots:
  - agents:
      - name: BOOK_SERVICE
        phrases: [Book a service, Service request, I need servicing, Schedule a technician visit, Purifier service due,
          Send engineer, Want to get my purifier serviced, Raise service call, Periodic maintenance]
        asks: [pls send someone for servising its 6 months over, technician required tomorow morning,
          my ro needs service, how to book the service man, Servce, last time service done in jan now want again]
      - name: NOT_WORKING
        phrases: [Purifier not working, No water coming, Leakage, Water is leaking from the machine,
          Machine making noise, Red light blinking, Water tastes bad, Motor is not starting, Low flow, Complaint,
          Tank is not filling, Product is faulty]
        asks: [since yesterday night water dripping from bottom side, beep sound continuously coming,
          water smell very bad after filter change, my machine is dead, very slow water comes drop by drop,
          not geting on, taste is salty]
      - name: AMC_PLANS
        phrases: [AMC, Annual maintenance contract, Renew AMC, What is covered in AMC, AMC charges, Maintenance plans,
          Extend my service contract]
        asks: [amc expired want to renewal, how much for yearly maintanance, is membrane included in amc,
          2 year amc plan details, Do u have any yearly package for service]
      - name: FILTER_CHANGE
        phrases: [Filter replacement, When to change filter, Buy filters, Cost of membrane, Spare parts, Filter life,
          Need new cartridge, Candle change]
        asks: [how many months filter will last, sediment filter price, i want only the carbon filter, need spare tap,
          "RO membrane available separately?"]
      - name: PRICE
        phrases: [Price, What is the cost, Price of purifier, How much does it cost, Price list, MRP,
          Rate of RO purifier, Cost of the UV model, Cheapest purifier]
        asks: [what is the rate for 8 litre one, copper model prize, How much, my budget is 9000 any purifier in this,
          pls tell cost including gst, prices pls]
      - name: WHICH_MODEL
        phrases: [Which purifier should I buy, Suggest a purifier, RO or UV, Difference between models, Compare,
          Best for borewell water, Help me choose, What models do you have, Show products, Types of purifiers]
        asks: [we are 5 members family which is suitable, our tds is 900 what do u recomend,
          corporation water is coming so ro needed or not, show me all, what is diff between grand and grand plus,
          best one for hard water]
      - name: FREE_DEMO
        phrases: [Book a demo, Free demo, Home demonstration, Can I see it before buying, Water test at home,
          Want a trial]
        asks: [can someone come and show how it works, demo required at my office, do u check the water for free,
          i want to try first then purchase]
      - name: INSTALLATION
        phrases: [Installation, Install my purifier, Is installation free, Installation charges,
          When will it be installed, Uninstall and reinstall, Shifting my house]
        asks: [product recieved but nobody came for fitting, who will fix it on the wall,
          we r moving to new flat need to refit the unit, instalation pending 3 days, any extra charge for fitting]
      - name: WARRANTY
        phrases: [Warranty, Warranty period, Is there a guarantee, Register warranty, What does warranty cover,
          Claim warranty]
        asks: [how many years gurantee, pump is under warrenty or not, lost my warranty card,
          "1 year or 2 year waranty?"]
      - name: RENTAL
        phrases: [Purifier on rent, Rental plans, Monthly subscription, Can I rent instead of buying,
          Security deposit for rental, Rent]
        asks: [i need for 6 months only on rent basis, per month how much if i take on lease,
          "Rental available in pune?", is deposit refundable]
      - name: EXCHANGE_OFFER
        phrases: [Exchange offer, Exchange old purifier, Buyback, Any offers, Discount, Coupon code, Festive sale,
          Current deals]
        asks: [i have old other brand machine will u take it back and reduce, any discont going on, new year offer,
          give some promo code, Is there any offer on credit card]
      - name: ORDER_STATUS
        phrases: [Order status, Where is my order, Track order, When will it be delivered, Not yet delivered,
          Delivery is late, Tracking number]
        asks: [ordered on 4th still not recd, my order no 88213 pls check, when i will get my purifier,
          is it dispatched, its been a week where is the product]
      - name: DEALERSHIP
        phrases: [Dealership, Become a distributor, Franchise enquiry, I want to sell your products, Bulk order,
          Business partnership]
        asks: [i have a shop and intrested in your agency, need 40 units for our school, how to get distributer ship,
          "dealer margin?"]
      - name: CALL_BACK
        phrases: [Call me, Talk to an agent, Customer care number, Request a call back, Connect to human,
          Contact details, I want to speak to someone]
        asks: [plz call on my number, give me ur phone no, no one is picking the toll free, real person pls,
          can u arrange a call after 5]
    none: [how much electricity does it consume, do you sell air coolers, is ro water bad for health,
      what is the weight of the purifier, can i use waste water for plants, i want job in your company, Ok, Chennai,
      made in which country, need gst invoice, black colour, hindi, i already told you, cancel my order,
      can i pay by cheque, how to clean the tank myself, who is the owner, my name is Suresh, does it work on inverter,
      not interested, what is the height and width, geyser, user manual pdf, your technician was very polite,
      i want to change my address, 560034, will think and tell, does it give hot water, refund not received, purifier,
      can the purifier be kept on the kitchen platform, I have a purifier, purifier for my fish tank,
      does the purifier come with a stand, is the tank plastic or steel, I bought this purifier in 2019, water,
      can i send the purifier to my parents as a gift, how to switch off the purifier when going on vacation, 8 litre,
      i saw your purifier ad on tv, do you have purifier cover, what is the size of the box,
      is the water safe for new born baby, my neighbour has your purifier, i want to write a review for the purifier,
      wall mounted, need to change the name on my order, do you make air purifier also, how much water is wasted,
      the website is not showing the buy button, my water comes from tanker]
  - agents:
      - name: COURSE_FEES
        phrases: [Fees, Course fee, How much is the course, Fee structure, What are the charges,
          Total cost of the program, Is it free]
        asks: [fees kitna for data science, how much i have to pay for full stack, wat is the fee, python course price,
          is it paid or free of cost, total amount for 6 month program]
      - name: INSTALMENTS
        phrases: [Can I pay in instalments, EMI, Education loan, Monthly payment option, No cost EMI, Pay in parts,
          Financing]
        asks: [i cant pay whole amount at once, "emi avaliable on debit card?", can i give half now half later,
          loan facility is there]
      - name: SCHOLARSHIP
        phrases: [Scholarship, Any discount, Student discount, Offers, Financial aid, Coupon, Fee waiver,
          Referral discount]
        asks: [i am from poor family any concession, scholership test when, any promo running now,
          can u reduce something im a student]
      - name: PLACEMENT
        phrases: [Placement, Job guarantee, Placement assistance, Which companies hire, Average salary after the course,
          Will I get a job, Career support, Internship, Hiring partners, Placement record]
        asks: ["after completion u will provide job?", what package can i expect as fresher, "100% placment?",
          do you help with interviews and resume, how many students got placed last yr]
      - name: ELIGIBILITY
        phrases: [Eligibility, Who can join, Prerequisites, Do I need coding experience, Minimum qualification,
          Can a non technical person join, Age limit]
        asks: [i am bcom graduate can i do this, i have 5 years gap is it ok, im in 12th class am i eligable,
          no programming background at all, "I am 42 and working in sales, is this for me"]
      - name: SYLLABUS
        phrases: [Syllabus, Curriculum, Course content, What will I learn, Download brochure, Topics covered, Modules,
          Are there projects, Course details]
        asks: [is react included, send me the sylabus pdf, what all u teach in digital marketing,
          need details of java course, do we get live projects]
      - name: BATCH_TIMINGS
        phrases: [Next batch, Batch timings, When does the course start, Weekend batch, Class schedule,
          Duration of course, How many hours a week, Evening classes]
        asks: [how many months it will take, i work till 6 any class after that, new batch date,
          "sat sun classes available?", timing]
      - name: CERTIFICATE
        phrases: [Certificate, Will I get a certificate, Download certificate, Is the certificate recognised,
          Name wrong on certificate, Certificate not received]
        asks: [completed the course but no certficate yet, is it govt approved certification,
          spelling mistake in my certificate, "valid in abroad?"]
      - name: LOGIN_ISSUE
        phrases: [Unable to login, Forgot password, OTP not received, Account locked, Can't access my account,
          Reset password, Login problem]
        asks: [it says invalid credentials, not able to sign in since morning, otp is not comming, pasword link expired]
      - name: VIDEO_ISSUE
        phrases: [Video not playing, Buffering, No sound in lecture, App crashes, Cannot join live class,
          Class link not working, Technical issue, Screen is black]
        asks: [lecture 4 stuck at loading, zoom link shows error, audio is very low in the videos,
          app closes automaticaly when i open lesson, cant see anything only voice]
      - name: RECORDINGS
        phrases: [Missed a class, Recorded sessions, Where are the recordings, Lifetime access, Can I download videos,
          Watch offline, How long can I access the content]
        asks: [i was absent yesterday how to see that class, will the videos be there after course ends,
          recording of 12 june not uploaded, can i watch later]
      - name: REFUND
        phrases: [Refund, Cancel my enrolment, Refund policy, I want my money back, Discontinue the course,
          Refund status, Money back guarantee]
        asks: [i dont want to continue pls return my amount, when will i get refnd, joined by mistake cancel it,
          if i dont like can i quit and get fees back]
      - name: DEMO_CLASS
        phrases: [Free demo class, Trial class, Sample lecture, Attend a demo, Free webinar, Try before enrolling]
        asks: [can i sit in one class first, any demo vdo, book free session for tomorrow,
          want to see how the teaching is before paying]
      - name: COUNSELLOR
        phrases: [Talk to counsellor, Call me back, Need career guidance, Which course is best for me, Contact number,
          Speak to an advisor, I am confused]
        asks: [pls ask someone to call, dont know which one to pick testing or devops, give your whatsapp no,
          i want to talk with a person]
      - name: ENROL
        phrases: [How to enrol, Register, I want to join, Admission process, Apply now, Sign up for the course,
          Buy course]
        asks: [i want take admission, ready to join send the link, how can i registar, procedure for joining]
    none: [i want to teach on your platform, who is the trainer, do you have hostel, what is machine learning,
      solve this error index out of range, hmm, which laptop should i buy, is there a centre in jaipur, tamil,
      change my email id, i got 78 percent, can i share my account with my brother, exam result of university, good,
      stop sending me messages, assignment deadline extend pls, are you better than the others,
      need invoice for my company, Priya, how many students in one class, course, not now, where is your head office,
      i didnt understand, my mentor is not replying, can i switch to another course, what is your name,
      leaderboard points, yes 2019 passout, do you sell books, is the course in english or hindi,
      i have done a course before, java, can i do two courses together, who made this course,
      is the class online or offline, do i need a laptop for the course, i am a student,
      can i gift the course to my sister, how many people have completed the course, course reviews,
      I filled the form yesterday, is there any exam in the course, can i pause my course for a month,
      do you have classes for school kids, i want notes of the class, my friend is in your batch, data science,
      is there a whatsapp group for the class, i want to give feedback on trainer, my college wants a workshop,
      2 years experience]
  - agents:
      - name: APPLY_LOAN
        phrases: [Apply for loan, I need a loan, Personal loan, How to apply, Get instant cash, New loan,
          Want to borrow money, Loan application]
        asks: [need 20000 urgent, sir i want lone, how can i take loan for my sisters marriage,
          money required for hospital pls help, Apply]
      - name: APPLICATION_STATUS
        phrases: [Application status, Is my loan approved, Loan status, Still under review, How long for approval,
          Check my application, Pending verification]
        asks: [applied 3 days back no update, showing in process from monday, aproved or not,
          when will u verify my profile]
      - name: NOT_DISBURSED
        phrases: [Money not credited, Loan approved but not received, When will I get the amount, Disbursal status,
          Disbursement pending, Amount not in my bank]
        asks: [got sms of sanction but account is empty, signed agreement yesterday when money will come,
          app shows disbursed but i didnt get, how many hours for transfer to bank]
      - name: WHY_REJECTED
        phrases: [Why was my loan rejected, Application declined, Reason for rejection, Not eligible why,
          When can I reapply, Rejected]
        asks: [my cibil is 760 still u rejected, why always showing sorry we cant offer, can i try again after decline,
          y my loan not passed]
      - name: INTEREST_CHARGES
        phrases: [Interest rate, Rate of interest, Processing fee, What are the charges, Hidden charges, APR,
          How much interest will I pay, GST on fees]
        asks: ["roi?", per month how much percent, why 590 deducted from loan amount, intrest for 50k for one year]
      - name: DOCUMENTS_KYC
        phrases: [Documents required, KYC, Upload ID card, KYC failed, Selfie not uploading, Bank statement upload,
          Address proof, Is salary slip needed, Complete KYC, Video KYC]
        asks: [what papers u need, pan card photo not accepting, i dont have payslip, kyc is not geting complete,
          statement pdf error]
      - name: REPAY
        phrases: [How to repay, Pay EMI, Payment link, Make a payment, Repayment options, Pay by UPI, Auto debit,
          Pay my dues]
        asks: [i want to pay this month instalment, send link i will pay now, can i pay thru net banking,
          where to deposit the emi]
      - name: PAYMENT_NOT_UPDATED
        phrases: [Paid but not updated, EMI deducted twice, Payment not reflecting, Still showing due,
          Money debited but payment failed, Double payment, Refund extra amount]
        asks: [i already paid on 3rd why overdue showing, 2 times cut from my acount,
          transaction success in bank but app says pending, paid manually and auto debit also happened]
      - name: NEED_MORE_TIME
        phrases: [Extend due date, I can't pay this month, Need more time, Change EMI date, Moratorium, Lost my job,
          Late fee waiver, Penalty for late payment]
        asks: [salary delayed will pay on 15th, pls give 1 week time, remove the penalty sir,
          my father is sick i am not able to pay now, what if i pay 2 days late]
      - name: FORECLOSE
        phrases: [Foreclosure, Close my loan early, Prepayment, Pay full amount, Preclosure charges, Part payment]
        asks: [i want to clear everything in one shot, can i finish loan before tenure, forclose,
          total to close the loan today]
      - name: NOC
        phrases: [NOC, No dues certificate, Loan closure letter, Need NOC, Loan statement, Send closure certificate]
        asks: [all emi completed send noc, i need proof that loan is closed, no due letter on my mail pls,
          statment of my loan account]
      - name: INCREASE_LIMIT
        phrases: [Increase my limit, Top up loan, Maximum loan amount, Why is my limit low, Higher amount, Credit limit]
        asks: [only 5000 showing i need 30000, can i get one more on top of existing, limit badhao,
          upto how much u give]
      - name: UPDATE_DETAILS
        phrases: [Change mobile number, Update bank account, Change email, Edit my profile, Wrong name, Update address]
        asks: [my old sim is lost add new number, entered wrong ifsc, date of birth is incorect in app,
          want to add other bank]
      - name: DELETE_ACCOUNT
        phrases: [Delete my account, Remove my data, Deactivate account, Close my profile, Unsubscribe]
        asks: [erase all my details from ur app, i dont want this app anymore remove me, permanently delet account]
    none: [your agent is abusing me on phone, is this app rbi registered, do you give credit card, how to improve cibil,
      ok sir, fixed deposit rates, i want to work as collection agent, refer and earn bonus, app not opening,
      fraud company, gold price today, tomorrow, i am self employed, where is your office, someone took loan in my name,
      insurance, 25000, please, why do you need my contacts permission, kannada, loan, can i invest here,
      thank u so much, what is this, which bank is best for savings, cashback not got, are you there,
      income tax return filing, i got a call from this number is it yours, Ramesh kumar, i have a loan in other bank,
      do you give home loan, is my loan reported to the bureau, can my wife pay my loan if i die,
      loan ad on youtube is it real, my salary is 18000, who is the lender for this loan,
      can i transfer my loan to my friend, i got a message about loan, for 6 months,
      why are you calling my relatives about the loan, app is asking for update, my account, i am an old customer,
      can i use the loan for trading, is there insurance on the loan, amount, "bank holiday tomorrow?",
      i want to give rating for app, which date is today, i have uploaded, my friend got loan from you]
  - agents:
      - name: HOME_EYE_TEST
        phrases: [Eye test, Book eye checkup, Home eye test, Check my power, I don't know my power, Optometrist visit,
          Free eye test]
        asks: [want to get eyes checked at home, can someone come to test my mothers eyes, eye chekup cost,
          dont have any idea of my number need testing]
      - name: SUBMIT_PRESCRIPTION
        phrases: [Submit power, Upload prescription, Add my power to the order, Where to enter power,
          Change prescription, How to read prescription, Wrong power entered]
        asks: [i placed order but didnt give the power, left -1.5 right -2.25 pls add, can i whatsapp the doctor slip,
          prescripton upload not happening, what to fill in axis and cyl]
      - name: LENS_TYPES
        phrases: [Lens options, Blue light lenses, Anti glare, Progressive lenses, Bifocal, Photochromic, Thin lenses,
          Which lens is best, Lens coating, Computer glasses, Lens packages]
        asks: [i work 10 hrs on laptop which glass is good, do u have the ones that turn dark in sun,
          for high power i need slim lens, both reading and distance in one, blu cut]
      - name: FRAME_SIZE
        phrases: [Frame size, How to find my size, Size guide, Which frame suits my face, Measure my face, Will it fit,
          Try on]
        asks: [i have round face wat shape is ok, medium means how many mm, my head is big need wide one,
          can i see how it looks on me]
      - name: CONTACT_LENSES
        phrases: [Contact lenses, Buy contacts, Coloured lenses, Monthly disposable, Lens solution, Daily lenses, Toric]
        asks: [grey colour contact lens, do you have dailies -3, liquid for storing lens,
          first time want to try contacts]
      - name: SUNGLASSES
        phrases: [Sunglasses, Show sunglasses, Polarised, Power sunglasses, Aviators, Shades for men, UV protection]
        asks: [goggles for bike riding, sun glass for ladies, can i get cooling glass with power,
          polarized shades under 2000]
      - name: TRACK_ORDER
        phrases: [Track my order, Order status, Where is my order, When will I get my glasses, Delivery time,
          Order delayed, Not delivered]
        asks: [its 9 days my specs not came, status of 4471902, courier guy didnt call,
          how long it takes to reach kochi, shipped or not]
      - name: RETURN_EXCHANGE
        phrases: [Return, Exchange, Return policy, I don't like the frame, Replace my glasses, Wrong product received,
          Can't see clearly with new glasses, Return pickup]
        asks: [frame looks too big on me want another, getting headache with these new specs take it back,
          u sent blue i ordered black, how many days to retrun, pick up not done yet]
      - name: CANCEL
        phrases: [Cancel order, Cancel my order, I ordered by mistake, Don't want the order, Cancellation]
        asks: [pls cancle it, placed two times remove one, dont ship i changed my mind,
          i want to cancel specs ordered today]
      - name: REFUND_STATUS
        phrases: [Refund status, Where is my refund, Money not refunded, When will I get my money, Refund to bank]
        asks: [returned 10 days ago amount not came, u gave wallet credit i want in my account, refund kab,
          order cancelled but money still not back]
      - name: REPAIR_WARRANTY
        phrases: [Warranty, Frame broken, Repair my glasses, Scratches on lens, Screw came out, Nose pad replacement,
          Claim warranty, Coating peeling]
        asks: [one side handle broke in 2 months, glass fell out of the frame, is scratch covered,
          my son sat on it can u fix, gaurantee how long]
      - name: MEMBERSHIP
        phrases: [Gold membership, Buy one get one, Membership benefits, Offers, Coupon code, Discount,
          Renew membership, First frame free]
        asks: [bogo how it works, any ofer today, code is not applying, can my wife use my gold,
          what do i get as member]
      - name: STORE
        phrases: [Nearest store, Store locator, Shop near me, Store timings, Do you have a showroom, Visit store]
        asks: [any outlet in whitefield, is shop open on sunday, address of ur branch in indore, i want to buy offline]
      - name: PAYMENT_MODES
        phrases: [Cash on delivery, COD, Payment options, Can I pay by card, EMI available, Pay later]
        asks: [can i pay when it comes, "gpay accepted?", cod not showing for me, do u take amex]
    none: [my eyes are red and itching, lasik surgery cost, do you sell watches, franchise, how to clean glasses,
      ok fine, can i claim insurance, bill copy needed, is carrot good for eyes, change delivery address, for my dad,
      delete my account, hearing aid, job vacancy, black, who is your brand ambassador, glasses,
      will power increase if i dont wear, i cant login, swimming cap, no thanks, gift wrap possible,
      what material is the case, can i donate old frames, u r not understanding, 110092, wait, eye drops,
      website is slow, are these made in china, can i wear glasses while swimming, i wear glasses since 10 years,
      do glasses come with a box, frame, how heavy are the glasses, are the frames unisex, i lost my glasses,
      who designs your frames, can i sell my old glasses, glasses for my dog, my power is stable now,
      i ordered last year also, the blue one, can i order for someone else, how many glasses have you sold,
      photo of the frame is not loading, i want to review my glasses, can i sleep with glasses on,
      smart glasses with camera, is the order packed in plastic, 2 pairs, my doctor said to use drops]
  - agents:
      - name: WHERE_IS_FOOD
        phrases: [Where is my order, Order is late, Track my food, How much longer, Rider is not moving,
          Delivery delayed, ETA, Food not arrived yet]
        asks: [its been 1 hr im starving, driver going in oposite direction, still showing preparing,
          said 30 min now 55, when will it come]
      - name: MISSING_ITEM
        phrases: [Item missing, Did not get my drink, Incomplete order, Wrong item delivered,
          Received someone else's order, Less quantity, No cutlery]
        asks: [ordered 3 rotis got only 2, wheres the coke, this is not what i orderd, i asked veg they sent chicken,
          fries not in the bag]
      - name: BAD_QUALITY
        phrases: [Food was cold, Bad quality, Stale food, Spilled, Hair in my food, Packaging damaged, Too spicy,
          Not cooked properly, Food smells, Taste was bad]
        asks: [curry leaked all over the bag, found an insect in biryani, pizza is burnt and hard,
          worst taste ever couldnt eat, chicken is raw inside]
      - name: CANCEL_ORDER
        phrases: [Cancel order, I want to cancel, Ordered by mistake, Cancellation fee, Don't need the food now]
        asks: [cancel asap, my kid placed it accidently, why charged for canceling, not needed anymore stop the order]
      - name: CHANGE_ADDRESS
        phrases: [Change address, Wrong address, Deliver to another location, Update delivery location, Add landmark,
          Change phone number on order]
        asks: [i selected office instead of home, pin is wrong im at gate 2, send it to my friends place instead,
          flat no is 402 not 204]
      - name: MODIFY_ITEMS
        phrases: [Add an item, Change my order, Add cooking instructions, Remove an item, Make it less spicy,
          Edit order]
        asks: [tell them no onions, can i add one more naan, forgot to put extra cheese, make it large insted of medium]
      - name: REFUND
        phrases: [Refund status, When will I get my refund, Refund not received, Money back, Refund to source]
        asks: [u said 5 days its 8 days no money, refnd of yesterdays order, i dont want coupon give my money,
          amount not returned yet]
      - name: PAYMENT_FAILED
        phrases: [Payment failed, Money deducted but order not placed, Charged twice, Card declined, Unable to pay,
          UPI not working]
        asks: [340 gone from account and no order showing, paid online but rider asking cash, transaction keeps failing,
          double debit happened]
      - name: COUPONS
        phrases: [Coupon not working, Promo code, Offers, Discount not applied, Cashback not received, Any deals today,
          First order offer]
        asks: [WELCOME50 says invalid, didnt get the 20% off, any code for me, where is my cash back]
      - name: PRO_MEMBERSHIP
        phrases: [Pro membership, Free delivery plan, Cancel membership, Benefits of Pro, Renew Pro,
          Subscription charged]
        asks: [im pro member y delivery fee, stop auto renewal, what do i get in the subscription,
          how much is pro for 3 months]
      - name: RIDER_COMPLAINT
        phrases: [Rider was rude, Complaint about delivery partner, Delivery boy misbehaved,
          Rider asked for extra money, Unsafe behaviour, Rider refused to come upstairs]
        asks: [the guy shouted at my mother, he was drunk i think, driver didnt return my change,
          very bad attitude of delivry person]
      - name: JOIN_AS_PARTNER
        phrases: [Become a delivery partner, List my restaurant, Partner with you, Rider job, Register my kitchen,
          Onboarding]
        asks: [i have bike want to work, how to add my hotel in ur app, i run a home bakery can i sell here,
          delivery job salary]
      - name: INVOICE
        phrases: [Invoice, Need the bill, Download receipt, GST bill, Explain the charges, What is platform fee]
        asks: [mail me bill for office claim, why packing charge 40, reciept for last order, bill breakup]
    none: [suggest something good for dinner, how to make butter chicken, book a table for 4, calories in a burger, ok,
      do you deliver medicines, delete my account, otp not coming, how to tip, food was awesome thanks,
      is the restaurant halal, which is best pizza place, i want to change my rating, app language, are you open at 3am,
      "hello??", order, can i schedule for tomorrow, gift card, stop notifications, nothing, its raining here,
      do you serve in my village, my wife will collect, share price, seriously,
      can i eat it tomorrow if i keep in fridge, dark mode, no, Anil, i order from you every day,
      is the food cooked in olive oil, can i order food for a party of 50, food, which restaurant has best rating,
      can i pick up the order myself, how to reorder my last order, i want to thank the rider,
      is the restaurant open now, can i order from two restaurants, hide my order history, chicken biryani,
      do you donate leftover food, my friend will pay, i am at home, do riders get insurance,
      how do i save a favourite restaurant, is the packaging microwave safe, order for train seat, veg only filter,
      i ate already, menu photo is old]
  - agents:
      - name: BOOK_TEST
        phrases: [Book a test, I want a blood test, Home collection, Schedule sample pickup, Book appointment,
          Need thyroid test, Send phlebotomist, Book CBC]
        asks: [want to do sugar test tomorow 7am, can someone come home to take blood of my father,
          doctor wrote lft kft need to get done, vit d test booking, slot for sunday]
      - name: TEST_PRICE
        phrases: [Test price, How much is the test, Cost of MRI, Rate list, Charges for lipid profile,
          Home collection charges, Price]
        asks: [hba1c rate, how much for ct scan chest, thyroid test cost pls, total kitna for cbc and esr,
          is there extra fee for home visit]
      - name: PACKAGES
        phrases: [Health packages, Full body checkup, Master health check, Senior citizen package,
          What is included in the package, Women's wellness, Annual checkup, Diabetes package]
        asks: [whole body test for my parents, which pakage is good for 35 yr male, how many tests in the basic plan,
          complete checkup details]
      - name: GET_REPORT
        phrases: [Download report, Where is my report, Report status, When will I get the report, Report not received,
          Send report on email, Hard copy, Old reports]
        asks: [gave sample yesterday result not came, pls whatsapp my reprot, how many hours for result,
          need last years report, link is not opening for the pdf]
      - name: UNDERSTAND_REPORT
        phrases: [Explain my report, Is my result normal, Talk to a doctor, Doctor consultation,
          What does high TSH mean, Report interpretation, Normal range]
        asks: [my hb is 9.2 is it dangerous, cholestrol showing in red what to do, can any doctor see my result,
          creatinine 1.6 means]
      - name: PREPARATION
        phrases: [Is fasting required, Test preparation, Can I drink water before the test, How many hours fasting,
          Can I take medicines before test, Instructions before ultrasound]
        asks: [empty stomach or after food, i had tea can i still give blood, should i stop my bp tablet that morning,
          "fasting for thyriod?"]
      - name: RESCHEDULE
        phrases: [Reschedule, Change appointment time, Postpone my booking, Change the date, Different slot]
        asks: [not at home tomorrow make it friday, can he come at 9 insted of 7, shift my apointment, prepone to today]
      - name: CANCEL_BOOKING
        phrases: [Cancel booking, Cancel my test, Don't want the test, Cancel and refund, Refund]
        asks: [did the test elsewhere so cancel, pls cancell tomorrows visit, return my money test not done]
      - name: COLLECTOR_LATE
        phrases: [Technician has not come, Phlebotomist is late, Nobody came for the sample, Track technician,
          Collector's number, Still waiting]
        asks: [booked 7 am its 8.30 im still fasting, where is ur guy, no one turned up,
          give contact of the person coming]
      - name: CENTRES
        phrases: [Nearest centre, Lab address, Lab timings, Are you open on Sunday, Branch near me,
          Do you serve my area, Walk in]
        asks: [any lab in salt lake, till what time open, location pls, can i directly come to the center]
      - name: WRONG_DETAILS
        phrases: [Wrong name on report, Correct my age, Report has a mistake, Change patient details,
          Result looks wrong, Retest]
        asks: [gender printed as male im female, name speling is wrong,
          other lab shows totally different value i doubt ur result, doctor name to be changed in report]
      - name: INSURANCE_BILL
        phrases: [Insurance accepted, Cashless, Need invoice, Bill for reimbursement, Corporate tie up, Tax receipt]
        asks: ["my company policy covers this?", send stamped bill, do u take mediclaim, payment reciept not got]
      - name: OFFERS
        phrases: [Offers, Discount, Coupon, Senior citizen discount, Promo code, Any deal]
        asks: [any concession if 3 people do, "offer runing now?", code not working, less something]
    none: [i have fever what tablet to take, do you sell medicines, blood donation camp, lab technician vacancy,
      ambulance, ok thanks, is your lab accredited, franchise of collection centre, diet for diabetes, will it pain,
      test, "vaccination available?", male 54, can i pay cash, my hand is swollen after injection, what is dengue, no,
      hospital bed availability, dog blood group, Mrs Sharma, i will ask my son, "parking is there?",
      which machine do you use, login problem, stop calling me, need oxygen cylinder, morning, dentist,
      how long do you keep my data, good service, i did a test last year, is the test accurate, blood,
      is the test valid abroad, who signs the report, how much blood will you take, do you test water samples,
      my father is diabetic, can i donate my sample for research, is the needle new, can a lady come,
      dna test for court case, the technician was very good, doctor told me, how is the sample transported, two people,
      is my report shared with anyone, i am scared of blood test, do you have an app,
      i want to supply test kits to your lab, tomorrow, thyroid runs in my family]
  - agents:
      - name: RECHARGE
        phrases: [Recharge, Top up my number, Recharge my phone, How to recharge, Add balance, Pay for my plan]
        asks: [want to put 199, rechrge for my moms number, load 10 dollars credit, how do i topup online]
      - name: PLANS
        phrases: [Best plans, Unlimited plans, Data packs, Show me plans, Annual plan, Cheapest pack,
          Plans with streaming, Tariff, Validity packs, SMS pack]
        asks: [2gb per day which one, only calling no net any pack, 84 days plan, whats in the 299,
          something cheap just to keep sim active]
      - name: CHECK_BALANCE
        phrases: [Check balance, Data left, My validity, When does my plan expire, Remaining data, Usage, Current plan]
        asks: [how much net is remaning, till when is my pack, bal, how many gb i used today]
      - name: RECHARGE_FAILED
        phrases: [Recharge failed, Money deducted no recharge, Recharge not reflecting, Recharged wrong number,
          Benefits not credited, Double recharge]
        asks: [paid 239 but no pack activated, by mistake did on another no, amount cut but still says expired,
          done twice pls reverse one]
      - name: NO_NETWORK
        phrases: [No signal, Network problem, Call drops, Cannot make calls, Poor coverage, No service, Voice breaking,
          Emergency calls only]
        asks: [no tower inside my house, calls geting disconnected again n again, other person cant hear me,
          outgoing not going, range issue since 2 days]
      - name: SLOW_DATA
        phrases: [Internet slow, Data not working, No internet, 4G not working, Speed is very low, APN settings,
          5G not showing]
        asks: [net is dead slow, youtube keeps buffering full bars, getting only 20kbps,
          mobile data on but nothing opens]
      - name: LOST_SIM
        phrases: [Lost my SIM, Block my SIM, Phone stolen, SIM replacement, Duplicate SIM, SIM damaged]
        asks: [somebody snatched my mobile pls stop the number, need same number new sim, sim not detected its broken,
          left my phone in a cab block it]
      - name: PORT_IN
        phrases: [Port my number, MNP, Switch to you, Porting status, Porting code, New connection, Buy a SIM]
        asks: [want to come from other operator keeping my number, how many days for portin,
          need a new sim home delivery, upc code how to get]
      - name: ESIM
        phrases: [eSIM, Convert to eSIM, eSIM QR code, Does my phone support eSIM, Transfer eSIM]
        asks: [e sim for iphone 14, qr not scanning, changed phone how to move the esim, physical to digital sim]
      - name: ROAMING
        phrases: [International roaming, Going abroad, Roaming packs, Activate roaming, ISD rates, Roaming charges]
        asks: [travelling to dubai next wk will my sim work, cost to call canada, im in london and need data pack,
          "incoming free outside country?"]
      - name: UNWANTED_CHARGES
        phrases: [Balance deducted, Why was I charged, Stop value added services, Unknown deduction,
          Deactivate subscription, I did not activate this]
        asks: [daily 3 rs cutting automatically, some astrology service started i never asked, my talktime vanished,
          who took my 50 balance]
      - name: DND
        phrases: [Do not disturb, Stop spam calls, Block promotional SMS, Activate DND, Too many marketing messages]
        asks: [getting loan calls whole day, dont send me ads, dnd on pls, report a spam number]
      - name: CALLER_TUNE
        phrases: [Caller tune, Set hello tune, Change my tune, Remove caller tune, Ringback song]
        asks: [want a song when ppl call me, "callertune free?", stop that music on my number]
      - name: PUK
        phrases: [PUK code, SIM locked, Forgot SIM PIN, Unlock SIM]
        asks: [phone asking puk, entered wrong pin 3 times, need the 8 digit unblock code]
    none: [i want to install tower on my land, which phone is best under 15000, call history of my girlfriend,
      broadband for home, my battery drains fast, ok, whatsapp not sending photos to one contact, job, fancy number,
      dish tv, transfer ownership to my brother, who called me from this number, you people are cheaters, sim,
      store near me, nothing else, how to take screenshot, cricket score, 9876501234, does 5g cause cancer,
      call forwarding, change language, later, link my id card, i forgot my gmail password, voicemail, what,
      company share price, loan, good night, i am using this sim since 2015, can i use the sim in a tablet,
      what is my number, sim for my car tracker, how many sims can i have in my name, is my number visible to others,
      i have two numbers, data, can i give my data to a friend, my phone is samsung, i got a message from you,
      who is the owner of this number, your network ad is nice, recharge shop guy was rude,
      can i sell recharges in my shop, conference call how, prepaid, sim tray is stuck, my number is ending with 44,
      do you record my calls, i will recharge later, which company has more towers]
  - agents:
      - name: TEST_RIDE
        phrases: [Test ride, Book a test ride, Can I try the scooter, Test drive at home, Schedule a ride, Demo]
        asks: [want to drive once before deciding, test drve on saturday possible, can u bring it to my house for trial,
          trail ride]
      - name: ON_ROAD_PRICE
        phrases: [Price, On road price, How much is the scooter, Ex showroom price, Cost of top model, Price in my city,
          Quotation, Subsidy]
        asks: [final amount in nagpur with rto and all, wats the rate, pro model prise, govt subsidy how much i get,
          "cost?"]
      - name: FINANCE
        phrases: [EMI, Loan, Finance options, Down payment, Monthly instalment, Interest rate, Zero down payment]
        asks: [if i pay 20k now how much per month, which banks give finanace, can i buy on installment,
          low cibil will i get loan]
      - name: RANGE_SPECS
        phrases: [Range, Mileage, Top speed, Specifications, Features, How many km on one charge, Motor power,
          Boot space, Weight, Ground clearance, Tell me about the scooter, Is it waterproof]
        asks: [single charge how far it goes, max speed kitna, will it climb hills with 2 persons,
          "helmet fits under seat?", milage, can i ride in heavy rain, details of the vehicle]
      - name: CHARGING
        phrases: [Charging time, How to charge, Charging stations, Fast charger, Can I charge at home,
          Charger installation, Cost per charge]
        asks: [i live on 3rd floor no socket in parking, how many hrs for full, any charging point on highway,
          "normal plug is enough?", how many units of current it takes]
      - name: BATTERY_WARRANTY
        phrases: [Battery warranty, Battery life, Battery replacement cost, Warranty, Extended warranty,
          How long does the battery last]
        asks: [after 3 years if battery dies who pays, new batery how much, gaurantee on motor,
          "8 year warranty is true?"]
      - name: COLOURS
        phrases: [Colours, Available colours, Colour options, Do you have red, Show colours, Change colour]
        asks: ["matte black is there?", wat all shades, i want white one, pics of blue]
      - name: BOOK_NOW
        phrases: [Book now, How to book, I want to buy, Booking amount, Reserve a scooter, Purchase online]
        asks: [ready to take it what is procedure, how much advance to pay, i wanna order one, buy]
      - name: DELIVERY_STATUS
        phrases: [Delivery date, When will I get my scooter, Waiting period, Booking status, Delivery delayed,
          Track my booking]
        asks: [paid full on 2nd still no vehicle, how long after booking, need before diwali will it come,
          date keeps changing in app]
      - name: CANCEL_BOOKING
        phrases: [Cancel booking, Refund my booking amount, I want to cancel, Refund status, Is booking refundable]
        asks: [not intrested now give back 999, cancelled one month ago no refund, withdraw my reservation]
      - name: SERVICE
        phrases: [Book service, Service centre, Service cost, Scooter not starting, Breakdown, Roadside assistance,
          Brake noise, Repair, Display not working, Puncture]
        asks: [stuck on road vehicle stopped suddenly, first servicing due, screen is blank, sound from front wheel,
          need towing]
      - name: SHOWROOM
        phrases: [Showroom near me, Dealer address, Where can I see it, Experience centre, Store timings,
          Dealer contact]
        asks: [any showrom in hubli, nearest outlet, is it open today, dealer number pls]
      - name: EXCHANGE
        phrases: [Exchange my old bike, Exchange offer, Trade in, Offers, Discounts, Corporate discount]
        asks: [i have 2016 petrol scooty how much will u give, any festival ofer, old vehicle buyback, "cash discount?"]
      - name: REGISTRATION
        phrases: [Registration, Do I need a licence, Number plate, RC not received, Insurance, Documents needed]
        asks: [can my 16 yr son ride without license, rc card not came yet, insurence copy, which id proofs for buying]
    none: [do you make electric cars, i want dealership, petrol price, job opening for mechanic, ok,
      is it better than the other brands, why do evs catch fire, when is next model launching,
      seat cover and accessories, app password forgot, scooter, can i rent for a day, traffic fine check, who is ceo,
      Bhopal, i am 6 feet, resale value, lost my key, thanks bro, ipo date, cycle, no need, can i export to nepal,
      send on whatsapp, where is factory, hmm ok, i already have one, sponsor our college fest, marathi, solar panel,
      i have a scooter, can i paint the scooter myself, is the scooter made in india, can i take the scooter on a train,
      scooter for handicapped person with side wheels, how to wash the scooter, my scooter was stolen,
      can i use the scooter for delivery job, how many scooters have you sold, pro, i saw the scooter on road today,
      can i put a bigger horn, my wife will ride it, battery recycling business,
      i want to review the scooter on youtube, does the scooter have a theme song, i ride 30 km daily, two scooters,
      can i sell my scooter to a friend, toy scooter for kids, i visited yesterday, booking a cab]
  - agents:
      - name: DomainSearch
        phrases: [Buy a domain, Is this domain available, Register domain name, Domain price, .com cost, Find a domain]
        asks: [i want mybakery dot in, how much for a .org, check if the name is free, need a web adress for my shop]
      - name: DomainTransfer
        phrases: [Transfer my domain, EPP code, Move domain to you, Unlock domain, Auth code, Transfer out]
        asks: [my domain is with another registrar wanna bring it here, need authorisation key to leave,
          transfer stuck 6 days]
      - name: DnsSettings
        phrases: [Change nameservers, DNS records, Add A record, CNAME, Point domain to server, MX record,
          DNS propagation, TXT verification]
        asks: [how do i connect my domain to shopify, google wants me to add a txt thing, what r ur ns,
          changed the ip yesterday still goes to old site]
      - name: SiteDown
        phrases: [My website is down, 500 error, Site not loading, Server down, Database connection error,
          Website is slow, 403 forbidden, White screen, Is there an outage]
        asks: [customers cant open my page!!, getting 503 since an hour, takes 20 secs to load,
          after plugin update everything blank, site not reachable urgent]
      - name: Ssl
        phrases: [SSL certificate, Install SSL, HTTPS not working, Not secure warning, Renew SSL, Free SSL]
        asks: [chrome says connection is not private, padlock missing, cert expired yesterday, how to force https]
      - name: EmailSetup
        phrases: [Create email account, Email not working, Set up Outlook, SMTP settings, Cannot send mail,
          Webmail login, Mailbox full, Emails going to spam]
        asks: [want info@ for my company, not recieving any mails since monday, "imap port?",
          messages bounce back from gmail, mail on iphone how]
      - name: Backups
        phrases: [Restore backup, Take a backup, I deleted my files, Download backup, Automatic backups,
          Roll back my site]
        asks: [can u put the site back to how it was on tuesday, accidently dropped a table, how often do u back up,
          need copy of everything]
      - name: Migration
        phrases: [Migrate my website, Move from another host, Free migration, Import my WordPress site,
          Migration status]
        asks: [im with other provider can u shift my 3 sites, will there be downtime while moving over,
          who copies my files to ur server]
      - name: Plans
        phrases: [Hosting plans, Pricing, Upgrade my plan, Shared or VPS, Which plan do I need, Disk space limit,
          Compare plans, Dedicated server]
        asks: [cheapest option for a small blog, running out of storage need more, 10k visitors a day what do u suggest,
          vps price, whats diffrence between starter and business]
      - name: Billing
        phrases: [Invoice, Renewal, Update card, Why was I charged, Turn off auto renew, Payment failed,
          Billing history, Renewal price is high]
        asks: [u took 119 from my card without asking, need vat receipt, when does my hosting expire,
          card expired how to put new one]
      - name: CancelRefund
        phrases: [Cancel hosting, Refund, Money back guarantee, Close my account, Terminate service]
        asks: [dont need the site anymore, bought 2 days ago want my money back, how do i cancell]
      - name: Hacked
        phrases: [Site hacked, Malware, Virus on my website, Account suspended for abuse, Redirects to spam,
          Security scan]
        asks: [my homepage shows casino ads, google flagged deceptive site, strange php files keep appearing,
          someone broke into my wordpress]
      - name: PanelLogin
        phrases: [cPanel login, Forgot password, FTP details, Can't log in, Two factor code lost, SSH access]
        asks: [where is the control panel, filezilla wont connect, locked out new phone no authenticator,
          reset my pasword]
      - name: LiveAgent
        phrases: [Live agent, Talk to support, Open a ticket, Human please, Phone number, Escalate]
        asks: [is there an actual person, get me someone technical, nobody answered my ticket 55120]
    none: [can you design a logo, how do i rank first on google, write me a privacy policy, affiliate program,
      css to center a div, k, my laptop wont boot, where are your data centres, are you hiring, who owns example.com,
      website, instagram got hacked, best wordpress theme, wifi is slow at home, one sec, do you use green energy,
      what is php, sell my site, i'll try that, how to add products in woocommerce, that worked thanks,
      black friday when, lol, adsense approval, im not technical, make me an app, John,
      which is better wix or wordpress, report a phishing site hosted by you, still the same,
      my website is about cooking, how many visitors does my site get, can i put ads on my site, domain,
      how to change font on my website, i have two websites, can you write content for my site,
      is gambling allowed on my site, what is a server, my developer made the site,
      how to add a contact form to my site, someone copied my website, is my domain name good, wordpress,
      translate my site to french, i got an email from you, how do i make money from my website, my old host was bad,
      do you have a mobile app, i want to resell your hosting, which font is on your site, it was fine before]
  - agents:
      - name: BOOK_TICKET
        phrases: [Book ticket, Bus to Bangalore, Search buses, I want to travel tomorrow, Seat availability,
          Sleeper bus, Bus timings, Fare]
        asks: [any bus from pune to goa tonight, 2 seats for friday ac, hyd to vizag, last bus what time,
          how much is ticket to madurai]
      - name: CANCEL_TICKET
        phrases: [Cancel ticket, Cancellation charges, Cancellation policy, Cancel one passenger, I am not travelling]
        asks: [plan changed dont want the ticket, if i cancel now how much will be cut, cancle my booking TK8821,
          only my wifes seat to be removed]
      - name: RESCHEDULE
        phrases: [Reschedule, Change travel date, Postpone journey, Change bus, Booked wrong date, Take an earlier bus]
        asks: [by mistake booked 12 instead of 21, can i go next day with same ticket, shift to night bus, date chnge]
      - name: REFUND_STATUS
        phrases: [Refund status, Refund not received, When will I get refund, Where is my money, Refund amount is less]
        asks: [cancelled on monday still no amount, got only 300 back out of 900, how many days for refnd,
          operator cancelled the trip when do i get money]
      - name: TRACK_BUS
        phrases: [Track my bus, Where is the bus, Bus is late, Live location, Driver number, Bus number,
          Bus has not arrived]
        asks: [standing here since 40 mins no bus, driver contact pls, is it on time, vehicle no not recieved,
          gps link not working]
      - name: BOARDING_POINT
        phrases: [Boarding point, Change boarding point, Pickup location, Where do I board, Drop point,
          Landmark for pickup]
        asks: [where exactly bus will stop in silk board, can i get in at next stop instead, will it drop near airport,
          pick up adress]
      - name: RESEND_TICKET
        phrases: [Resend ticket, Did not get ticket, Download ticket, No SMS received, Print ticket,
          Is my booking confirmed, Show my booking]
        asks: [deleted the msg by mistake send again, gave wrong email no ticket came, need pdf,
          is mobile ticket enough or printout]
      - name: PAYMENT_ISSUE
        phrases: [Money deducted ticket not booked, Payment failed, Charged twice, Transaction pending, Unable to pay]
        asks: [1450 debited but no booking, page closed while paying, upi timed out money gone, card not accepting]
      - name: LUGGAGE
        phrases: [Luggage allowance, How many bags, Extra luggage charges, Can I carry a bicycle,
          Left my bag in the bus, Lost luggage]
        asks: ["3 big suitcases ok?", forgot my charger and bag on seat 14, can i take a tv box, lugage limit kg]
      - name: AMENITIES
        phrases: [Is there a toilet, Charging point, Blanket provided, WiFi in bus, Amenities, Rest stops, Water bottle]
        asks: ["washroom inside?", will they stop for dinner, can i charge my phone, do we get bedsheet and pillow]
      - name: COMPLAINT
        phrases: [Complaint, Rude staff, AC not working, Dirty bus, Rash driving, Seat given to someone else,
          Bus left without me, Bad experience]
        asks: [bed bugs all night horrible, conductor misbehaved with me, driver was on phone whole time,
          they gave different seat than booked, bus went 10 min early i missed it]
      - name: OFFERS
        phrases: [Offers, Coupon code, Discount, Cashback, Wallet balance, Referral code, Senior citizen concession]
        asks: [any promo for first time, code FIRST not aplying, "student discount?", cash back not added in wallet]
      - name: CHILD_PET
        phrases: [Ticket for child, Are pets allowed, Infant ticket, Age limit for kids, Can I bring my dog,
          Can a minor travel alone]
        asks: ["my baby is 2 yrs need seat?", "cat in a basket allowed?", half ticket for 6 year old]
    none: [train pnr status, hotel in goa, i want to attach my bus with you, weather in manali, okay, driver job,
      flight, places to see in mysore, is the road safe at night, change my password, bus, can i drink alcohol,
      hire full bus for wedding, i vomit while travelling what to do, send a parcel, good journey thanks, female,
      distance from delhi to agra, travel insurance claim, telugu, gst number add, not that, cab from the station,
      uninstalling your app, who won the match, 3, is there a strike tomorrow, need wheelchair, why, Deepak,
      i travel by bus every week, is the bus new, who owns this bus, can i smoke in the bus,
      which side of the bus is better for view, ticket, can i sell my ticket to someone,
      i want to advertise on your bus, does the bus go by the highway, is the driver experienced,
      my mother is travelling, upper berth, i want to rate the bus, school bus service, how many buses do you have,
      is mask needed in bus, i reached safely, bus colour, do i need id card in the bus, i booked for my friend,
      monthly pass for city bus, window]
  - agents:
      - name: Membership prices
        phrases: [Membership cost, How much is it per month, Prices, Joining fee, Annual membership, Student rate,
          What plans do you have, Day pass]
        asks: [how much 4 a year, whats ur cheapest option, do u do couples rates,
          just in town for a week what would that cost, monthy fee]
      - name: Free trial
        phrases: [Free trial, Can I try the gym, Guest pass, Book a tour, Trial session, Bring a friend]
        asks: [id like to have a look round first, can my mate come with me once, any taster day, try b4 i sign up]
      - name: Cancel membership
        phrases: [Cancel my membership, End my contract, Notice period, I want to leave, Stop my direct debit,
          Cancellation fee]
        asks: [moving away so wont be coming anymore, how do i quit, get me out of this contract, cancelation]
      - name: Freeze membership
        phrases: [Freeze my membership, Pause membership, Put on hold, Suspend for a month, Medical freeze, Unfreeze]
        asks: [broke my ankle cant train for 8 weeks, away all of august do i still have to pay,
          pregnant and want a break from it, can i pause]
      - name: Opening hours
        phrases: [Opening hours, What time do you close, Are you open on Sunday, Holiday hours, 24 hours,
          When is it quiet]
        asks: ["u open xmas day?", earliest i can come in, wat time u shut tonite, is it busy at 6]
      - name: Classes
        phrases: [Class timetable, Book a class, Yoga, Spin class, Cancel my class, Zumba timings, Waiting list,
          Group classes, Are classes included]
        asks: [any pilates on thurs, put me in 7pm hiit, cant make bootcamp tmrw, what classes r good for beginners,
          spinning always full]
      - name: Personal training
        phrases: [Personal trainer, PT sessions, Hire a coach, PT prices, Change my trainer, Workout plan, Induction]
        asks: [want someone one to one to help me lose weight, do u have female trainers, how much r 10 pt sessions,
          need someone to show me the machines]
      - name: Facilities
        phrases: [Do you have a pool, Sauna, Showers, Lockers, Parking, What equipment do you have, Towels,
          Women only area, Creche, WiFi]
        asks: [how many squat racks, "somewhere to leave my car?", do i need a padlock, "steam room?", can i swim there]
      - name: Entry problem
        phrases: [PIN not working, Lost my card, Can't get in, QR code not scanning, Forgot my PIN, Replacement fob,
          Access denied]
        asks: [stuck outside door wont open, turnstile flashing red, whats my entry code, lost the key tag thing]
      - name: Payments
        phrases: [Change payment date, Update bank details, Missed payment, Charged twice, Why did my price go up,
          Receipt, Outstanding balance]
        asks: [u took money 2 times this month, got a new card, can dd come out on the 28th, email says i owe 24.99]
      - name: Change club
        phrases: [Transfer to another gym, Use other branches, Change home club, Multi gym access, Locations,
          Nearest gym]
        asks: [can i train at the leeds one too, moved house want to switch site, any branch near camden]
      - name: Lost property
        phrases: [Lost property, I left something at the gym, Lost and found, Did anyone hand in my phone]
        asks: [left my airpods by the treadmill, forgot a grey hoodie in changing room, anyone found a ring]
      - name: Report a problem
        phrases: [Broken machine, Complaint, Dirty changing rooms, Music too loud, Report a member, Air conditioning,
          Feedback]
        asks: [rower has been out of order for weeks, toilets r disgusting, a guy keeps staring and filming,
          its boiling in there]
    none: [how much protein should i eat, best exercise for abs, are you hiring, do you sell gift vouchers, cheers,
      my knee hurts when i squat, can my 14 year old join, what should i wear, gym, is creatine safe,
      can i rent the studio for a party, yep, i want to buy a treadmill, how many calories in a banana, change my email,
      marathon dates, nah, who owns the company, "dogs allowed?", im 45, smoothie menu, app keeps crashing,
      thats not what i asked, football tonight, i hate mondays, sunbeds, Manchester, can i sell my supplements there,
      will do, first aid course, i go to the gym every day, is the gym insured, can i film in the gym,
      how big is the gym, membership, my friend is a member, can i bring my own weights to the gym,
      who picks the music in the gym, i used to be a member, can i leave flyers at the gym, is the gym haunted lol,
      do members get a t shirt, can i eat in the gym, how many members do you have, the new trainer is great,
      i want to build a home gym, evenings, gym shoes recommendation, is chalk allowed, my class was fun,
      does the gym have cctv, i train legs on monday]
  - agents:
      - name: GOLD_RATE
        phrases: [Gold rate, Today's gold price, 22 carat rate, Silver rate, Rate per gram, Gold price today]
        asks: [916 rate today, 1 gram how much now, todays rate pls, 24k prize]
      - name: MAKING_CHARGES
        phrases: [Making charges, Wastage, Price breakup, How is the price calculated, GST on jewellery, Labour charge]
        asks: [how many percent making for chain, why so costly than gold weight, va charges,
          any extra other than gold value]
      - name: BROWSE
        phrases: [Show rings, Necklace designs, Earrings, Bangles, Latest collection, Bridal sets, Gift for wife,
          Men's chain, Catalogue, Mangalsutra, Pendants under 10000, Diamond jewellery]
        asks: [want to see light weight jhumkas, something for new born baby, engagement ring for boy, anklets,
          show desings in rose gold, need anniversary gift around 25k]
      - name: RING_SIZE
        phrases: [Ring size, How to measure size, Size chart, Bangle size, Resize my ring, Chain length]
        asks: [dont know her finger size, ring is loose can u make it small, 2.4 or 2.6 how to know,
          size 14 means how many mm]
      - name: PURITY
        phrases: [Is it hallmarked, Purity, Certificate, Are the diamonds real, BIS, Authenticity, Is it 18k or 22k]
        asks: [how can i trust its original, "igi certified?", halmark is there, lab grown or natural stones]
      - name: OLD_GOLD
        phrases: [Exchange old gold, Sell my gold, Buyback policy, Lifetime exchange, Old jewellery value,
          Cash for gold]
        asks: [i have 20 gms old chain want new one against it, if i sell back later how much i get,
          do u accept other shop gold, buy back %]
      - name: SAVINGS_SCHEME
        phrases: [Gold scheme, Monthly savings plan, Pay scheme instalment, 11 month plan, Scheme maturity,
          Join the scheme, Chit]
        asks: [i want to put 2000 every month, missed this months scheme payment, my plan completed how to redeem,
          skeem details]
      - name: CUSTOMISE
        phrases: [Custom design, Engraving, Make my own design, Personalised jewellery, Name pendant, Change the stone]
        asks: [i have a photo can u make same, want our initials inside the band, "same model in white gold possible?",
          customisation]
      - name: TRY_AT_HOME
        phrases: [Try at home, Home trial, Video call shopping, Book a video call, See before buying]
        asks: [can u bring few pieces to my home, show me on vdo call, want to wear and check first]
      - name: DELIVERY
        phrases: [Track order, Delivery time, When will it arrive, Is shipping insured, International shipping,
          Order status, Express delivery]
        asks: ["need it by 14th possible?", do u send to usa, order not recieved yet, where is my parcel]
      - name: RETURNS
        phrases: [Return policy, Return my order, Refund, Cancel order, 15 day return, Replace]
        asks: [she didnt like it want to give back, cancel the earings i ordered, money not refunded,
          looks diffrent from picture take it back]
      - name: REPAIR
        phrases: [Repair, Polishing, Stone fell off, Chain broken, Cleaning service, Colour faded, Warranty]
        asks: [hook of my bracelet came out, one diamond missing from ring, it turned black, do u polish for free]
      - name: STORES
        phrases: [Store near me, Showroom address, Store timings, Branches, Is the shop open today]
        asks: ["shop in thrissur?", closing time, where r u located]
      - name: OFFERS
        phrases: [Offers, Discount, Coupon, Sale, Birthday offer, Bank offers]
        asks: [any akshaya tritiya offer, discont on diamonds, first order code]
    none: [gold loan, which stone is lucky for leo, will gold go up next year, do you pierce ears, ok mam, sales job,
      watches, franchise, how much gold can i carry from dubai, sarees, gold, locker facility, i cant login,
      just looking, who is the model in your ad, "pan card needed?", bitcoin, my wedding is in may,
      i am a supplier of boxes, nice, is nickel allergy common, can i rent jewellery, Lakshmi, no no, unsubscribe,
      how are diamonds formed, perfume, will come later, malayalam, can i pay with two cards, i love gold,
      is gold good investment, how to store jewellery at home, ring, can i wear gold daily, which finger for the ring,
      i bought a chain from you last year, jewellery box, my ring is stuck on my finger,
      do you insure jewellery against theft, is your gold ethically mined, for my daughter, jewellery design course,
      gold colour saree matching, i lost my earring, 22, can men wear pearl, i want to model for your jewellery,
      photos are not loading, how old is your shop brand, my mother has old design, i will ask my husband]
  - agents:
      - name: LeaveBalance
        phrases: [Leave balance, How many leaves do I have, Remaining vacation days, Sick leave balance, Carry forward,
          PTO left]
        asks: [how many cl pending for me, do my unused days lapse in dec, leav bal, hw much holiday have i got]
      - name: ApplyLeave
        phrases: [Apply leave, I want a day off, Request vacation, Sick today, Cancel my leave, Half day, Comp off]
        asks: [not feeling well wont come in, need off on 14 and 15, taking second half off,
          withdraw the leave i put for friday]
      - name: ParentalLeave
        phrases: [Maternity leave, Paternity leave, Adoption leave, Parental leave policy, Expecting a baby]
        asks: [my wife is due in march how many days do i get, is maternty 26 weeks, im pregnant what do i need to do]
      - name: Payslip
        phrases: [Payslip, Download salary slip, Salary not credited, When is payday, Salary is less this month,
          Deductions, CTC breakup, Bonus payout]
        asks: [need last 3 months slips for loan, why 4000 cut in my pay, sal not recieved, when do we get variable pay,
          pay stub]
      - name: Tax
        phrases: [Tax declaration, Form 16, Investment proofs, TDS, Change tax regime, Rent receipts, Tax form]
        asks: [last date to submit proofs, too much income tax deducted, where to upload hra docs,
          old regime or new how to select]
      - name: Reimbursement
        phrases: [Claim expenses, Reimbursement status, Travel claim, Internet bill reimbursement, Submit bills,
          Per diem, Claim rejected]
        asks: [paid for client dinner how do i get it back, cab bills from last month still not paid,
          reimbursment limit for mobile, lost the receipt can i still claim]
      - name: Insurance
        phrases: [Health insurance, Add dependent, Insurance card, Network hospitals, Medical coverage, Mediclaim,
          Dental cover]
        asks: [got married want to add spouse, father admitted need cashless, ecard download, sum insured how much,
          r parents covered]
      - name: Attendance
        phrases: [Regularise attendance, Forgot to punch, Marked absent, Timesheet, Shift timings, Overtime, Late mark]
        asks: [missed swipe yesterday, system shows lop but i was in office, biometric didnt take my finger,
          how to log extra hours]
      - name: RemoteWork
        phrases: [Work from home, WFH policy, Hybrid days, Remote work request, Work from another country]
        asks: [how many days compulsory in office, can i work from my hometown for a month, wfh tmrw]
      - name: Letters
        phrases: [Employment letter, Address proof letter, Experience certificate, Visa letter, Salary certificate, NOC]
        asks: [embassy wants a letter from employer, bank asking proof that i work here, bonafide]
      - name: Resignation
        phrases: [Resign, Notice period, Full and final settlement, Exit process, Last working day, Buy out notice,
          Relieving letter]
        asks: [i want to put down my papers, got another offer how early can i leave, fnf not done 45 days,
          how to take back resignation]
      - name: Holidays
        phrases: [Holiday list, Public holidays, Is Monday a holiday, Optional holidays, Holiday calendar]
        asks: [is office closed for eid, next long weekend, list of holdays 2025]
      - name: Referral
        phrases: [Refer a friend, Referral bonus, Open positions, Internal job posting, Referral status]
        asks: [my cousin wants to apply where do i send cv, referred someone in jan no bonus yet,
          want to move to another team any openings]
      - name: Grievance
        phrases: [Raise a grievance, Harassment, Complaint about manager, Talk to HR, Ethics hotline,
          Who is my HR partner]
        asks: [my lead keeps insulting me in meetings, want to report something confidentially,
          need to speak with someone from hr]
    none: [laptop not starting, vpn, whats in the canteen today, book a meeting room, thx, when is appraisal,
      how much does my colleague earn, parking sticker, id card lost, dress code, will there be layoffs, share price,
      training courses, E10442, wifi password, im bored, provident fund withdrawal, shuttle timing, nope,
      write an email to my client, ceo name, chair is broken, policy, team outing when, change my surname, hold on,
      excel formula help, visitor pass, fire drill, good morning all, my manager is on leave,
      who approved the leave policy, salary of a director, i joined last month, leave, can i bring my kid to office,
      how many employees do we have, is the office moving, i want to thank my manager, can i do freelancing after work,
      my team is in pune, employee discount on products, work anniversary gift, who is on holiday today,
      i am back from leave, can i change my desk, company logo file, is my chat with you private, i work night shift,
      promotion criteria, two days, i already sent the mail]
  - agents:
      - name: plans.price
        phrases: [Subscription plans, How much is premium, Price, Monthly plan, Yearly plan, Difference between plans,
          Free trial, Student plan, Upgrade]
        asks: [whats the cheapest pack, mobile only plan cost, is 1st month free, want to go from basic to 4k,
          how much per yr]
      - name: subscription.cancel
        phrases: [Cancel subscription, Stop auto renewal, Unsubscribe, End my membership, Turn off autopay]
        asks: [dont charge me next month, how to cancle, i dont watch anymore stop it, remove mandate]
      - name: billing.refund
        phrases: [Refund, Charged without permission, Charged twice, Money back, Charged after cancelling, Wrong amount]
        asks: [u took 499 and i never subscribed, renewed by accident pls reverse, 2 payments on my statement]
      - name: billing.not_active
        phrases: [Paid but not activated, Still asking to subscribe, Premium not showing, Payment done no access,
          Subscription missing]
        asks: [money gone but its still locked, bought yesterday still says upgrade,
          got it with my phone recharge but not working]
      - name: account.login
        phrases: [Can't log in, Forgot password, OTP not received, Login on TV, Activation code, Change email,
          Change phone number]
        asks: [tv shows a code where do i type it, no otp comming, dont remember which mail i used,
          keeps signing me out]
      - name: account.devices
        phrases: [How many devices, Too many screens, Log out of all devices, Share my account, Remove a device,
          Someone is using my account]
        asks: [can 3 ppl watch same time, says limit reached, my ex still has access kick him out,
          unknown phone in my list]
      - name: playback.buffering
        phrases: [Buffering, Video not playing, Error code, Black screen, Poor picture quality, App crashes,
          Video freezes, Not HD]
        asks: [keeps loading round n round, err 4031, match is blurry and lagging, app closes on my samsung tv,
          somthing went wrong msg on every movie]
      - name: playback.audio_subtitles
        phrases: [Subtitles, Change audio language, No sound, Audio out of sync, Dubbed version, Turn off captions]
        asks: [want it in tamil, voice comes after lips, how to remove the text at bottom, english subs missing ep 3]
      - name: downloads
        phrases: [Download movies, Watch offline, Download failed, Where are my downloads, Download limit,
          Save to SD card]
        asks: [want to watch on flight without net, stuck at 99%, saved episodes disappeared, can i dowload on laptop]
      - name: ads
        phrases: [Too many ads, Remove ads, Why ads on premium, Ad free, Skip ads]
        asks: [im paying and still commercials, same advert every 5 min, "no ads option?"]
      - name: content.request
        phrases: [Is this movie available, When is the next season, New releases, Request a show, Episode missing,
          Why was it removed, Live sports]
        asks: [do u have harry potter, s2 release date, todays episode not uploaded, will u show the world cup,
          pls add korean dramas]
      - name: parental
        phrases: [Parental controls, Kids profile, Set a PIN, Block adult content, Age restriction]
        asks: [dont want my son seeing 18+ stuff, lock my profile, child mode]
      - name: casting
        phrases: [Chromecast, Cast to TV, Supported devices, Does it work on Fire Stick, Screen mirroring, Smart TV app]
        asks: [how to see on big tv from phone, cast icon not showing, is there an app for lg, "works on ps5?"]
      - name: abroad
        phrases: [Watch abroad, Not available in your region, VPN, Travelling overseas, Which countries]
        asks: [im in germany now and nothing plays, will my account work in uk, says location not supported]
    none: [who killed him in the last episode, i want to act in your series, cinema tickets, which tv should i buy, okk,
      i have a script to sell, my remote is not working, advertise my business, actor's age, that ending was terrible,
      movie, broadband bill, clear watch history, song name in the trailer, gift card, yes yes, what is the score, job,
      can i show it in my cafe, download whatsapp, mom, invoice with tax number, love your shows, brb, dark theme,
      netflix password, news, who made you, oscars winner, pls, i watch every night, who decides the shows,
      is the movie based on true story, subscription, can i review a movie, how many subscribers do you have,
      my tv is sony, recommend a comedy movie, how long is this movie, can i change my profile picture,
      i subscribed last year, make a watchlist, can i take screenshots of the show, episode 4, my kids love the app,
      where was the series shot, can i buy the dvd, i want to subtitle for you as a job, playback speed option,
      the app logo changed, i finished the series, on my phone]
  - agents:
      - name: PRODUCT_INFO
        phrases: [Tell me about your paint, What is special about your paint, Paint features, Is the paint washable,
          Is it low odour, What is emulsion paint, Benefits of Royal paint, Product details,
          Why should I choose your paint, Quality of paint, Is the paint safe for kids, What is it made of,
          Finish of the paint, Matt or gloss, How long does the paint last, Royal range, Shield range,
          Interior paint details, Exterior paint details, I want to know more]
        asks: [Royal, tell me more about shield paint, is this paint washable my kids draw on wall, features,
          what type of finish it gives, I want to know about exterior paint, does paint smell after applying,
          details of royal emulsion]
      - name: PAINT_PRICE
        phrases: [Price, Paint price, Cost of 20 litre, How much is one bucket, Price list, What is the rate of Royal,
          Cost per litre, Shield price]
        asks: [Price of royal paint 10 ltr, what will be cost of the paint, 4 litre white paint rate,
          I want to know the price of shield exterior, cost, Hi what is price for 1 bucket, paint prices please]
      - name: QUANTITY
        phrases: [How much paint do I need, Paint calculator, Coverage per litre, Litres for one room, How many coats,
          Quantity for 1000 sq ft]
        asks: [my room is 12x14 how much paint required, coverage of royal paint, how many litre for 2bhk,
          2 coats enough or 3, calculate paint for my house]
      - name: SHADES
        phrases: [Shade card, Colours available, Show me colours, Colour combination, Custom shade,
          Can you match a colour, Suggest a colour for bedroom, Colour catalogue]
        asks: [need shade card of royal paint, which colour is good for hall, do you have light grey paint, Colors,
          i want a custom color same as my curtain, combination for outside wall]
      - name: PAINTER
        phrases: [Need a painter, Painting service, Book a site visit, Contractor, Get my home painted, Labour charges,
          Painting estimate]
        asks: [do you provide painter also, i want painting service for my flat in march,
          can u send someone for site visit and estimate, labour cost per sqft, need painters]
      - name: DAMP
        phrases: [Waterproofing, Damp wall, Seepage, Paint is peeling, Terrace leakage, Fungus on wall, Cracks in wall]
        asks: [which paint for dampness, my bathroom side wall paint is peeling off every monsoon what to do,
          water proofing for roof, there is seepage problem, black fungus coming on paint]
      - name: PINCODE
        phrases: [Do you deliver to my pincode, Check pincode, Is delivery available in my area, Delivery to Delhi,
          Can you ship here, Serviceable location]
        asks: [411038, do you deliver paint in guwahati, my pin code is 600042 delivery possible,
          is it available for delivery in kerala, "deliver to village?"]
      - name: COD
        phrases: [COD, Cash on delivery, Is COD available, Can I pay on delivery, Pay cash]
        asks: ["cod available for paint?", can i pay after delivery, I want cash on delivery option, Cod]
      - name: ORDER_STATUS
        phrases: [Order status, Where is my order, Track order, When will my order arrive, Status of my order]
        asks: [i ordered paint on monday what is the status, track, when will i get my paint,
          my order id is 77120 where is it, Order not received]
      - name: RETURN
        phrases: [Return, Return policy, Can I return the paint, Exchange, Wrong shade delivered, Tin was leaking,
          Replacement, Refund]
        asks: [2 buckets are left unopened can i return, paint shade is different from what i ordered need replacement,
          i want to exchange, what is your return policy on paint, received damaged tin]
      - name: WARRANTY
        phrases: [Warranty, Warranty period, Guarantee, How many years warranty]
        asks: [warranty on shield paint, is there any guarantee for colour fading, how many yrs warrenty,
          what about warranty]
      - name: DEALERS
        phrases: [Dealer near me, Store, Shop address, Where can I buy offline, Showroom, Nearest dealer,
          Do you have a store in Mumbai, Distributors]
        asks: [any paint shop in noida, i want to visit store, where is your showroom in chennai, dealers in my city,
          can i buy from local shop]
      - name: OFFERS
        phrases: [Offers, Discount, Any coupon, Sale, Current offers, Promo code]
        asks: [any discount on paint, is there any offer on royal 20 litre, ofers,
          can i get some discount if i buy 5 buckets]
    none: [do you sell wallpaper, paint brush, how to remove paint from clothes, car paint, paint, I need wood polish,
      what is the expiry of paint, ok, can i mix two brands, i want gst bill, job, tiles, is other brand paint better,
      how to become dealer's employee, canvas paint for art, yes, my paint is too thick how much water to add,
      drying time, spray machine on rent, Hello sir, not now, cancel, why so costly, i have sent photo, ladder,
      link is not opening, can i paint in rainy season, Thanks for the info, "primer is needed?",
      my number is 9000012345, can i use this paint on my bike, is the paint tin recyclable, paint got in my eye,
      i painted my house last year, how to store leftover paint, where is the paint manufactured, white,
      can i paint over wallpaper, who is the actor in your paint ad, i am a painter any training,
      how to open the paint bucket, my wall is 10 feet, paint for road marking tender,
      i want to supply raw material for paint, can i paint it myself, i ordered from other site, empty buckets for sale,
      vastu for house, 20 litre, my painter said ok, how to dispose old paint, house is under construction]
  - agents:
      - name: RECOMMEND
        phrases: [Suggest food for my dog, What should I feed my puppy, Best food for cats, Recommend a product,
          Food for senior dog, My dog is underweight, Something for hair fall, Food for sensitive stomach,
          I need kitten food, Which food for labrador, Show me treats, Grain free options, Looking for dog shampoo,
          Need a chew toy, Weight loss food, I want to buy cat litter, Wet food, Tick spray, Calcium for puppies,
          Food for persian cat, Good food for german shepherd, Show products, I want to buy, Vitamins for dog,
          Something for bad breath, Food for picky eater]
        asks: [i have 3 month old beagle which food is good, my cat is loosing hair suggest something,
          need food for my lab he is 9 yrs and overweight, puppy food, want to buy treats for training,
          Suggest me best shampoo for ticks, which is best for shih tzu,
          Hi i am looking for some good wet food for kitten, my dog is very thin i want to increase his weight, litter]
      - name: FEEDING_GUIDE
        phrases: [How much should I feed, Feeding chart, How many times a day, How to use this product, Dosage,
          Can I mix with milk, How to switch food]
        asks: [how many grams per day for 10 kg dog, i bought the calcium syrup how to give,
          can i mix this food with rice, how many times should i feed my puppy, dosage for cat]
      - name: VET
        phrases: [Talk to a vet, Vet consultation, My dog is sick, Book a vet call, Need doctor advice,
          My cat is vomiting]
        asks: [my dog is not eating since 2 days and vomiting, want to consult vet, is vet consultation free,
          doctor pls, connect me with the vet i had booked]
      - name: ORDER_STATUS
        phrases: [Order status, Track my order, Where is my order, When will it be delivered, Has it shipped,
          Tracking link, My orders, Check my order, Expected delivery date]
        asks: [where is my dog food order, I placed an order yesterday when will i get it, order status 55190,
          track my parcel, has my order been shipped, i want to know about my order]
      - name: ORDER_LATE
        phrases: [Order is delayed, Still not delivered, Why so late, Delivery date has passed, It has been a week,
          Marked delivered but not received]
        asks: [my order was supposed to come on 5th still not delivered, why is my order so much delayed,
          its showing delivered but i have not received anything, 10 days over no delivery my dog has no food,
          very late delivery]
      - name: CANCEL_ORDER
        phrases: [Cancel order, Cancel my order, I want to cancel, How to cancel, Ordered by mistake]
        asks: [please cancel my order of cat food, i ordered wrong size pack want to cancel, cancel it,
          cancle order no 55021]
      - name: MODIFY_ORDER
        phrases: [Change address, Modify my order, Change phone number, Add item to order, Change the flavour,
          Edit order]
        asks: [i want to change delivery address of my order, can i add one more pack in same order,
          wrong mobile number given in order, change chicken to lamb flavour]
      - name: RETURN_REFUND
        phrases: [Return, Refund, Received damaged product, Wrong product received, Expired product, Exchange,
          Refund status, Return policy, Packet was torn, Item missing]
        asks: [my dog is not eating this food can i return, i got cat food instead of dog food, refund not received yet,
          bag was open and had insects, i ordered 3 items received only 2, want to exchange the collar]
      - name: GENUINE
        phrases: [Are products genuine, Is it original, Authenticity, Fake product, Are you an authorised seller]
        asks: [is this food original or duplicate, how do i know its genuine, packing looks fake,
          r ur products authentic]
      - name: STOCK
        phrases: [Out of stock, When will it be back, Notify me, Is it available, Restock]
        asks: [12 kg pack is out of stock when will it come, when will salmon kitten food be available again,
          showing sold out, notify when in stock]
      - name: POINTS
        phrases: [Reward points, Refer and earn, How to use points, My wallet, Referral code, Cashback]
        asks: [i refered my friend but no points, how to redeem my points, where is my referal code,
          wallet balance not showing]
      - name: SHIPPING_FEE
        phrases: [Delivery charges, Free shipping, Shipping cost, Minimum order]
        asks: [why 60 rs delivery charge, is shipping free above 500, any shipping charges]
      - name: HUMAN
        phrases: [Talk to agent, Customer care, Call me, Contact number, Chat with a person]
        asks: [i want to talk to customer care, give me your contact no, connect to agent pls,
          nobody is helping me call me]
    none: [i want to adopt a puppy, how to train my dog to sit, dog, do you buy puppies, grooming at home, ok,
      my dog name is bruno, pet insurance, can dogs eat grapes, price of husky puppy, boarding for 5 days,
      i already did, payment failed, otp not coming, he is 4 years, i want to sell my products on your site,
      why cats sleep so much, no, coupon not working, Thank you so much, i will check and tell, mating, lost my cat,
      are you a robot, can i take my dog in train, what, app is very slow, invoice, do you have shop in delhi, female,
      my dog likes your food, can humans eat dog food, i have two dogs, food, who makes this food,
      my cat is 2 years old, can i donate food to street dogs through you, dog birthday party ideas,
      how to store the food, my dog barks at night, i ordered last month also, can you feature my dog on your page,
      dog walker needed, labrador, is the bag recyclable, my puppy bites everything, i want to review the product,
      which dog breed is best for flat, cat names, i got the order thanks, i make dog food at home, 3 kg]
  - agents:
      - name: OPEN_ACCOUNT
        phrases: [Open an account, How to open demat account, Sign up, Account opening charges,
          Documents for account opening, I want to start trading, New account]
        asks: [i want to open demat account for my wife, what documents needed to open acount, is account opening free,
          how to start]
      - name: ACCOUNT_PENDING
        phrases: [Account not activated, Verification pending, KYC status, How long for activation, KYC rejected,
          PAN verification failed, Why is my account not verified, Bank verification pending, Signature rejected]
        asks: [i submitted all documents 4 days ago still account is not active, my kyc is rejected why,
          pan card not verifying, please verify my account, how much time for verification,
          sir my bank acount verification is pending]
      - name: ADD_FUNDS
        phrases: [Add funds, How to add money, Deposit money, Minimum deposit, Payment methods, Can I add by UPI]
        asks: [how to add money in my account, i want to deposit 5000, can i add funds using credit card, fund add]
      - name: FUNDS_MISSING
        phrases: [Money added but not showing, Funds not reflecting, Deposit failed, Amount debited but not credited,
          Balance not updated, Payment pending]
        asks: [i added 2000 but balance is still zero, money deducted from bank not added in account,
          my deposit is not showing pls check, Sir I have added funds twice only one came]
      - name: WITHDRAW
        phrases: [How to withdraw, Withdraw money, Minimum withdrawal, Transfer funds to bank, Withdrawal limit,
          Withdrawal charges, Can't withdraw]
        asks: [i want to withdraw my money, how can i transfer my balance to bank account,
          why i am not able to withdraw full amount, withdrawl process, what is minimum amount to withdraw]
      - name: WITHDRAWAL_STATUS
        phrases: [Withdrawal status, Withdrawal not received, When will I get my withdrawal, Withdrawal pending,
          Money not credited to bank, Withdrawal rejected, How long does withdrawal take]
        asks: [i withdraw 3000 yesterday not received in bank, my withdrawal is still pending,
          when my money will come in my bank account, withdrawl showing success but not credited,
          3 days over where is my withdrawal]
      - name: BROKERAGE
        phrases: [Brokerage, Charges, What are your fees, Intraday charges, AMC, DP charges, Why was I charged,
          Taxes on trades]
        asks: [how much brokerage for options, why 15.93 deducted from my account, charges for delivery,
          any annual fees, too much charges cut on my trade]
      - name: ORDER_REJECTED
        phrases: [Order rejected, Order not executed, Unable to place order, Can't sell my shares, Order pending,
          Insufficient margin, Stop loss not triggered]
        asks: [my buy order is getting rejected again and again, i am not able to sell,
          price came but my order did not execute, sl not hit why, it says margin shortfall]
      - name: HOLDINGS_WRONG
        phrases: [Shares not showing, Holdings missing, Wrong average price, P&L is wrong, Portfolio not updated,
          Bonus shares not credited]
        asks: [i bought 10 shares yesterday not showing in holdings, my profit is showing wrong, avg price is incorrect,
          portfolio value not updating, where are my bonus shares]
      - name: IPO
        phrases: [Apply for IPO, IPO allotment, IPO mandate not received, Upcoming IPO, IPO refund]
        asks: [how to apply ipo, i didnt get mandate request, ipo not alloted when will money unblock,
          any new ipo this week]
      - name: STATEMENTS
        phrases: [Tax report, Contract note, Ledger, Download statement, Capital gains statement, Transaction history]
        asks: [need p&l statement for itr, send my ledger, where can i see my past transactions,
          contract note not received on mail]
      - name: CHANGE_DETAILS
        phrases: [Change bank account, Change mobile number, Update email, Add nominee, Change address, Name correction]
        asks: [i want to change my bank account, how to add nominee, my mobile no is changed please update,
          email id change]
      - name: LOGIN
        phrases: [Can't log in, Forgot PIN, Forgot password, OTP not received, Account blocked, App not opening]
        asks: [unable to login my account, i forgot my pin, otp is not coming on my number,
          app is not working since 9.15]
      - name: REFERRAL
        phrases: [Refer and earn, Referral bonus not received, Offers, Referral link, Any bonus]
        asks: [i referred 2 friends didnt get bonus, what is the refer amount, any offer for me, my refferal reward]
      - name: CLOSE_ACCOUNT
        phrases: [Close my account, Delete account, Account closure, Deactivate]
        asks: [i want to close my demat account permanently, delete my acount, closure form]
      - name: THANKS
        phrases: [Thanks, Thank you, Ok thanks, Great, That helped]
        asks: [thank u, ok thanks a lot, thanx]
    none: [which share should i buy today, will market go up tomorrow, i lost 50000 because of you, give me tips,
      what is nifty, account, is market open on saturday, crypto, loan against shares, sir, i want to become sub broker,
      please reply, what is pe ratio, hindi me bolo, is my money safe if you shut down, mutual fund sip pause,
      dividend date of infosys, chart indicators, why, fraud app, money, how to learn trading, us stocks,
      my friend told me, api access, dark mode, gold rate, check now, i have one doubt, can i have two accounts,
      i have an account with other broker, is my account safe from hackers, how many accounts do you have, shares,
      who owns your company, i am trading since 2018, can i gift shares to my son, why did the share fall today,
      my friend has account here, can i trade from dubai, i made profit today, what is a bonus share,
      is trading gambling, money is important for me, i want a job in your company, can you manage my money, 5000,
      how to make a watchlist, bank nifty, i got a message from you, i will add later, my father had paper shares]
  - agents:
      - name: admission_process
        phrases: [How do I apply, Admission process, Application form, Steps to apply, Apply online,
          Is there an entrance test, Direct admission, Management quota, I want admission]
        asks: [i want to take admission in btech what is the process, how to fill aplication form,
          is entrance exam compulsory for mba, admission, can i get direct admision]
      - name: deadlines
        phrases: [Last date to apply, Application deadline, When do admissions open, Important dates,
          When do classes start]
        asks: [what is last date for mba form, are admissions still open, when will the session start, dead line]
      - name: eligibility
        phrases: [Eligibility, Minimum marks, Cut off, Am I eligible, Required percentage, Cutoff rank,
          Can diploma students apply]
        asks: [i got 62% in 12th can i get cse, what is the cutoff for ece, eligibilty for bba,
          my rank is 45000 any chance, i have one backlog can i apply]
      - name: fees
        phrases: [Fees, Fee structure, Tuition fee, How much is BTech, MBA fees, Total cost, Can I pay in instalments,
          Fee payment]
        asks: [what is the fees for btech cse per year, fee structure of bca pls, total fees for 4 years,
          how to pay semester fee, fess]
      - name: scholarships
        phrases: [Scholarship, Financial aid, Fee concession, Merit scholarship, Education loan,
          Sports quota scholarship]
        asks: [i have 94% will i get any scholarship, is there scholership for girls,
          does college help in education loan, concession in fees for defence]
      - name: hostel
        phrases: [Hostel, Accommodation, Hostel fees, Is hostel compulsory, Mess food, Girls hostel, AC rooms,
          Hostel rules, Room sharing]
        asks: [what is the hostel fee with food, is there separate hostel for girls, "single room available?",
          "non veg in mess?", hostle facility, what are in timings for hostel]
      - name: programmes
        phrases: [Courses offered, List of programmes, Do you have MBA, Branches, Specialisations, PhD,
          Distance learning, Is there a law course, Part time courses]
        asks: [do you have bsc nursing, which branches are there in btech, is ai ml specialization available,
          courses after 12th commerce, "mca is there?"]
      - name: placements
        phrases: [Placements, Highest package, Average package, Recruiters, Placement percentage, Internships]
        asks: [how are placements for mechanical, which companies come to college, avg package of mba,
          is placement guaranteed]
      - name: application_status
        phrases: [Application status, Have I been selected, Merit list, Offer letter, Result of entrance test,
          Waiting list]
        asks: [i applied last week no reply yet, when will merit list come, my application no is 22871 am i selected,
          not received offer letter]
      - name: documents
        phrases: [Documents required, What to bring for admission, Upload marksheet, Migration certificate,
          Transfer certificate]
        asks: [which documents needed at time of admission, i dont have migration certificate yet,
          marksheet is not uploading, "originals required?"]
      - name: withdraw
        phrases: [Cancel admission, Fee refund, Withdraw my application, Refund policy]
        asks: [i got seat in other college want to cancel admission, will i get my fees back if i leave,
          refund of admission fee]
      - name: campus
        phrases: [Where is the campus, Address, How to reach, Campus visit, Bus facility, Library, Sports facilities,
          Campus life, Is there WiFi]
        asks: [how far is college from railway station, can we visit campus on sunday,
          "college bus from city is there?", do you have gym and cricket ground, location]
      - name: contact
        phrases: [Contact admissions, Phone number, Email, Talk to counsellor, Call me]
        asks: [pls give contact number of admission office, i want to talk to someone, call back]
    none: [i want to apply for professor post, is ragging there, college ranking, my semester result,
      who is the principal, ok, which is better cse or it, dress code, college, old question papers, i am from bihar,
      can i bring bike, alumni transcript, fest date, attendance shortage, is tomorrow holiday, Rahul Verma,
      neet syllabus, pcm, are phones allowed, i am parent, student portal password, yes please, how many students,
      is it better than other university, let me ask my father, canteen tender, exam timetable,
      study abroad consultancy, good, my brother studied in this college, when was the college founded,
      is the college good, btech, can i change my branch after first year, how many teachers are there,
      i passed 12th this year, can i do a job while studying, college logo, is there a uniform in college,
      i want to donate to the college, can we shoot a film in college, my marks came today, who is the topper,
      exam pattern for semester, i am in second year, general category, does the college have a youtube channel,
      i applied in other colleges also, course is tough or easy, my father is farmer, student union election]
  - agents:
      - name: Track
        phrases: [Track my parcel, Where is my shipment, Tracking, Status of my package, When will it arrive, Check AWB,
          Shipment status, Is it out for delivery, Parcel stuck in transit, No update in tracking, Delivery is late,
          Expected delivery]
        asks: [where is my parcel 7730019921, my shipment is in same hub for 5 days, will my parcel be delivered today,
          track, i want to know status of my courier, package not yet recieved]
      - name: Redeliver
        phrases: [Missed delivery, Reschedule delivery, Deliver tomorrow, I was not at home, Reattempt, Hold my parcel,
          Deliver after 6]
        asks: [i missed the call of delivery boy please deliver again, im out of town deliver my parcel on monday,
          pls reattempt today, it says customer not available but i was at home all day]
      - name: ChangeAddress
        phrases: [Change delivery address, Wrong address, Update phone number, Redirect parcel, Deliver to neighbour]
        asks: [i want my parcel delivered to office address, address is incomplete add flat no 12,
          receiver number is wrong, can u leave it with next door]
      - name: NotReceived
        phrases: [Shows delivered but not received, Delivered to wrong person, Parcel lost, Proof of delivery,
          Fake delivery]
        asks: [status is delivered but i didnt get any parcel, who signed for my package, my parcel is lost i think,
          someone else took my courier]
      - name: Damaged
        phrases: [Parcel damaged, Item broken, Box was opened, Claim compensation, Contents missing, File a claim]
        asks: [the parcel came totally crushed and glass inside broken, i want compensation for damage,
          seal was open and phone missing, claim status]
      - name: Pickup
        phrases: [Book a pickup, Send a parcel, Schedule pickup, I want to ship something, Pickup not done,
          Cancel pickup, Door pickup]
        asks: [i want to send a courier to jaipur, nobody came for pickup today, can you collect parcel from my home,
          need to send documents]
      - name: Rates
        phrases: [Shipping rates, How much to send, Price per kg, Rate calculator, International rates, Courier charges]
        asks: [how much for 5 kg parcel to delhi, charges for sending to canada, what is the cost of courier,
          rate for 500gm]
      - name: Prohibited
        phrases: [What can I send, Prohibited items, Can I ship liquids, Can I send medicines, Weight limit,
          Are batteries allowed]
        asks: [can i send pickle by courier, is laptop allowed in parcel, max weight for one box, can i courier cash]
      - name: Customs
        phrases: [Customs duty, Held at customs, KYC for import, Customs clearance, Pay duty]
        asks: [my parcel is stuck in customs, why do i have to pay duty on a gift, which documents for clearance,
          kyc upload for shipment]
      - name: Branch
        phrases: [Nearest branch, Office address, Branch timings, Self collect, Drop off point]
        asks: [can i collect my parcel from your office, branch in andheri, is office open sunday,
          where to drop the packet]
      - name: Business
        phrases: [Business account, Bulk shipping, Ecommerce integration, Corporate rates, Franchise]
        asks: [i have online store 200 orders per month, want franchise of your courier, need corporate account]
      - name: Agent
        phrases: [Talk to agent, Customer care number, Complaint, Delivery boy number, Escalate]
        asks: [give me delivery boy contact, i want to complain about your staff, connect me to human, customer care no]
    none: [i want to return the shoes i bought, refund from seller, driver job, i got sms asking to pay 25 rs is it you,
      parcel, ok, what is inside the parcel, do you sell boxes, house shifting, size is wrong, its urgent,
      post office timing, i didnt order anything, your van hit my car, yes, gst invoice, worst service, Sunita,
      app login, train parcel booking, hello hello, thank you received, how to pack a cake, share price,
      what is awb full form, k, it is a gift, passport status, tell me, warehouse for rent, i send parcels often,
      is the parcel sanitised, who sent this parcel, courier, can i reuse the parcel box,
      how many parcels do you deliver daily, i want to tip the delivery boy, my parcel is a birthday gift,
      do you deliver by drone, delivery boy was very nice, i got the parcel, can i open the parcel before paying, 2 kg,
      your delivery van is blocking my gate, i want to attach my truck, parcel smells of perfume nice,
      seller gave your name, what does the barcode on the parcel mean, delhi, is my data shared with the sender,
      i am the receiver, how do you sort parcels]
  - agents:
      - name: pay_bill
        phrases: [Pay my bill, Make a payment, How can I pay, Pay by card, Payment options, Pay online]
        asks: [i'd like to pay my electric bill please, can i pay over the phone, need to pay what i owe, paying bill]
      - name: bill_query
        phrases: [My bill is too high, Explain my bill, Bill is wrong, Estimated bill, Why has my bill gone up,
          Copy of my bill, What is my balance, Standing charge, I haven't had a bill, When is my bill due, View bill,
          Back bill]
        asks: [my bill is 300 pounds this month and i live alone that cant be right,
          why is the bill estimated when i gave readings, can you send me last bill, how much do i owe,
          dont understand my bill, not had a bill since june]
      - name: direct_debit
        phrases: [Change direct debit, Set up direct debit, Lower my monthly payment, Cancel direct debit,
          Direct debit date, New bank details]
        asks: [you put my direct debit up to 180 i want it back down, change dd date to the 1st, ive changed banks,
          setup a direct debit]
      - name: credit_refund
        phrases: [Refund my credit, I am in credit, Get my money back, Where is my refund]
        asks: [im 400 in credit can i have it back, still waiting on refund from final bill, refund pls]
      - name: meter_reading
        phrases: [Submit meter reading, Give a reading, How do I read my meter, Meter read, Entered wrong reading,
          Where is my meter]
        asks: [gas reading is 04471, want to give my meter readings, i put the wrong reading in yesterday,
          which number do i read theres two]
      - name: smart_meter
        phrases: [Smart meter, Book smart meter installation, In home display not working,
          Smart meter not sending readings, Do I have to have a smart meter, Change installation appointment]
        asks: [my smart meter display has gone blank, can i get a smart meter fitted,
          the little screen only shows electric not gas, engineer didnt turn up to fit smart meter]
      - name: prepay
        phrases: [Top up, Lost my key, Top up not showing, Emergency credit, Prepayment meter, Lost gas card]
        asks: [topped up 20 and its not gone on the meter, lost my electric key, ive run out of credit and shops shut,
          how do i get emergency credit]
      - name: moving
        phrases: [Moving home, I am moving out, Just moved in, Change of tenancy, Final bill, New address]
        asks: [we are moving house on the 21st, just moved into a flat and you are the supplier, my tenant has left,
          need to close account as sold the house]
      - name: tariffs
        phrases: [Tariffs, Best deal, Fixed rate, Change my tariff, Unit rate, My fix is ending, EV tariff, Get a quote,
          Exit fees]
        asks: [what tariff am i on, is there a cheaper tariff, should i fix now, price per kwh,
          do u do a night rate for electric car]
      - name: power_cut
        phrases: [Power cut, No electricity, I smell gas, No gas supply, Emergency, Sparks from meter]
        asks: [whole street has no power, theres a smell of gas in kitchen, electric has gone off, power cut how long]
      - name: hardship
        phrases: [Can't afford my bill, Struggling to pay, Payment plan, Help with debt, Warm home discount,
          Hardship fund]
        asks: [i lost my job and cant pay the bill, can i pay the arrears off weekly,
          am i getting the warm home discount, im a pensioner and struggling]
      - name: online_account
        phrases: [Can't log in, Reset password, Change email, Account number, Change name on account, App not working]
        asks: [locked out of my online account, whats my account number, add my husband to the account,
          app wont let me in]
      - name: complaint
        phrases: [Make a complaint, Speak to a person, Manager, Ombudsman, Phone number]
        asks: [i want to complain this is the third time ive asked, real person please, get me a manager]
    none: [my boiler is making a noise, water bill, solar panels quote, how much does a tumble dryer use, ok ta,
      council tax, is the man at my door from you, loft insulation, broadband, meter, jobs,
      my fuse keeps tripping when i use kettle, yes thats right, radiator cold at top, who supplies my neighbour,
      is your energy green, mrs j taylor, street light is out, no thats all, tv licence, its freezing,
      why are profits so high, hang on, tree touching the cables, LS6 2AB, can you recommend an electrician,
      stop sending leaflets, you already asked that, heat pump grant, bye, ive been with you for ten years,
      where does your electricity come from, is gas being phased out, bill, my meter is in the garage,
      how to save electricity at home, my neighbour pays less, can i paint the meter box, who invented the smart meter,
      i have gas and electric, is an air fryer cheaper than oven, your engineer was lovely, i got a letter,
      do you sponsor local teams, "electric blanket safe?", three bed house, my landlord said to message,
      can i plug in a hot tub, how many customers do you have, gas bbq bottle refill, i paid it thanks,
      what is a kilowatt]
