# Larger Turkish bots, with phrases alone, for the fit. Model-written and model-labelled.
bots:
  - agents:
      - name: SiparisTakip
        phrases: [Siparişim nerede, Kargo takibi, Sipariş durumu, Ne zaman gelir, Kargom gelmedi, Takip numarası]
        asks: [5 gündür ürünüm gelmedi, siparisim yola cikti mi, paketim hangi şubede,
          dün verdiğim sipariş ne zaman elimde olur, kargo nerde kaldı]
      - name: Iade
        phrases: [İade etmek istiyorum, İade koşulları, Ürünü geri göndermek, İade kodu, Değişim, Beden değişimi]
        asks: [ayakkabı küçük geldi değiştirebilir miyim, iade suresi kac gun, beğenmedim geri yollayacağım,
          nasıl iade ederim, bir büyüğüyle değişsin]
      - name: ParaIadesi
        phrases: [Param ne zaman yatar, Ücret iadesi, İade tutarı hesabıma geçmedi, Geri ödeme durumu]
        asks: [ürünü yolladım paramı alamadım, kartıma hala para dönmedi, ucret iadem nerede,
          paramı ne zaman geri vereceksiniz]
      - name: Iptal
        phrases: [Siparişi iptal et, İptal etmek istiyorum, Yanlışlıkla sipariş verdim, Vazgeçtim]
        asks: [siparisimi iptal edin lütfen, almaktan vazgeçtim göndermeyin, iki kere sipariş geçmiş birini silin,
          iptal]
      - name: Hasarli
        phrases: [Ürün hasarlı geldi, Kırık çıktı, Yanlış ürün geldi, Eksik ürün, Kusurlu ürün]
        asks: [bardakların ikisi kırılmış, siyah istedim mavi yollamışsınız, kutudan şarj aleti çıkmadı,
          gömlek yırtık geldi]
      - name: Kampanya
        phrases: [İndirim kodu, Kampanyalar, Kupon çalışmıyor, İndirim var mı, Hediye çeki]
        asks: [ilk alışverişe indirim varmı, kodu giriyorum geçersiz diyor, bu hafta kampanya var mı, kupon]
      - name: Odeme
        phrases: [Taksit seçenekleri, Kapıda ödeme, Ödeme yöntemleri, Havale ile ödeme, Ödeme yapamıyorum]
        asks: [kaç taksit yapıyorsunuz, kapida nakit odeyebilir miyim, kartım kabul edilmiyor, eft olur mu]
      - name: Stok
        phrases: [Stokta var mı, Ne zaman stoğa girer, Tükendi, Gelince haber ver]
        asks: [38 numarası tekrar gelecek mi, bu ürün kalmamış, stok yenilenecek mi, kırmızısı mevcut mu]
      - name: Fatura
        phrases: [Faturamı istiyorum, E-fatura, Kurumsal fatura, Fatura bilgilerini değiştir]
        asks: [faturayı mail atar mısınız, şirket adına fatura kesilsin, fatura gelmedi]
      - name: Temsilci
        phrases: [Müşteri temsilcisi, Canlı destek, Beni arayın, Telefon numaranız]
        asks: [gerçek biriyle konuşmak istiyorum, yetkiliye bağla, musteri hizmetleri]
    none: [iş başvurusu yapmak istiyorum, mağazanızda satış yapabilir miyim, bu kazak nasıl yıkanır, tamam,
      şifremi unuttum, hangi renk bana yakışır, ürün, sahibi kim, yarın hava nasıl, Ayşe Demir, mesaj göndermeyin artık,
      yok, dolar kaç lira, üyeliğimi sil, anlamadım, annem için, uygulama çok yavaş, en yakın eczane]
  - agents:
      - name: HavaDurumu
        phrases: [bugün hava nasıl, yarın yağmur yağacak mı, İzmir'de sıcaklık kaç derece, hafta sonu hava tahmini,
          dışarısı soğuk mu, kar bekleniyor mu]
        asks: [şemsiye almalı mıyım, akşam rüzgar çıkacak mı, Bursa'da salı günü hava güneşli mi olacak,
          nem oranı nedir, mont giymem gerekir mi, gelecek hafta sıcak olacak mı]
      - name: IsikAc
        phrases: [ışıkları aç, salonun lambasını yak, mutfak ışığını açar mısın, yatak odasını aydınlat,
          bahçe lambaları açılsın]
        asks: [koridorun ışığını yak, burası çok karanlık lambayı aç, bütün ışıkları açsana,
          banyodaki lambayı açar mısın]
      - name: IsikKapat
        phrases: [ışıkları kapat, lambayı söndür, salonun ışığını kapatır mısın, bütün lambalar sönsün, mutfağı karart]
        asks: [yatıyorum ışıkları söndür, çocuk odasının lambasını kapat, balkon ışığı kapansın, isigi kapat]
      - name: NotEkle
        phrases: [not al, yeni bir not oluştur, şunu notlarıma ekle, toplantı için not yaz, alışveriş notuna süt ekle]
        asks: [kapı şifresini not et, notlarıma kitap adını yaz, bir not eklemek istiyorum,
          doktorun söylediklerini not olarak kaydet]
      - name: NotGoster
        phrases: [notlarımı göster, son notumu oku, hangi notlarım var, dünkü notu aç, notları listele]
        asks: [kaç tane notum var, toplantı notunda ne yazıyor, bütün notlarımı görmek istiyorum, bugün ne not almışım]
      - name: NotSil
        phrases: [notu sil, bütün notlarımı kaldır, son notu iptal et, alışveriş notunu sil]
        asks: [eski notları temizle, dünkü notumu siler misin, o notu kaldır, toplantı notuna gerek kalmadı sil]
      - name: YolTarifi
        phrases: [eve nasıl giderim, havalimanına yol tarifi, trafik nasıl, en kısa yol hangisi,
          işe kaç dakikada varırım]
        asks: [köprüde trafik var mı, Kadıköy'e nasıl gidilir, beni en yakın benzinciye götür,
          Ankara'ya arabayla ne kadar sürer]
      - name: Arama
        phrases: [annemi ara, Mehmet'e telefon et, son numarayı tekrar ara, ofisi arar mısın]
        asks: [babama bağlan, Zeynep'i cepten ara, eşime bir telefon aç, doktoru aramak istiyorum]
      - name: Mesaj
        phrases: [Ali'ye mesaj gönder, anneme geç kalacağımı yaz, kısa mesaj at, gruba mesaj yolla]
        asks: [Can'a yoldayım diye yaz, kardeşime sms at, patrona hasta olduğumu mesajla bildir,
          mesaj göndermek istiyorum]
      - name: Haber
        phrases: [haberleri oku, gündemde ne var, son dakika haberleri, spor haberleri, ekonomi haberlerini aç]
        asks: [bugün dünyada neler oldu, manşetleri söyle, seçimle ilgili son gelişmeler, teknoloji haberi var mı]
      - name: Tarif
        phrases: [mercimek çorbası tarifi, kek nasıl yapılır, akşama ne pişirsem, tavuklu bir yemek öner]
        asks: [menemen için ne lazım, pilav kaç dakikada pişer, kolay bir tatlı tarifi ver, karnıyarık nasıl yapılıyor]
    none: [klimayı aç, bana taksi çağır, ışık hızı nedir, fıkra anlat, bu şarkının notaları, pizza sipariş et,
      kapıyı kilitle, on beş çarpı dört, peki, uçak bileti bul, telefonumun şarjı ne kadar, fotoğrafları sil,
      İngilizcede elma ne demek, hesabımda ne kadar var, canım sıkılıyor, televizyonun sesini kıs, takvimimi göster,
      hava yolları iletişim]
  - agents:
      - name: FaturaOde
        phrases: [Fatura ödeme, Faturamı ödemek istiyorum, Borcum ne kadar, Son ödeme tarihi, Otomatik ödeme talimatı]
        asks: [bu ayki borcumu kapatayım, faturam kaç lira gelmiş, kartla fatura odeyebilir miyim,
          ne zamana kadar ödemem lazım]
      - name: FaturaItiraz
        phrases: [Faturam yüksek geldi, Faturaya itiraz, Fazla ücret alınmış, Bu ücret nedir]
        asks: [her ay 200 geliyordu bu ay 450 neden, kullanmadığım servis için para kesilmiş, faturada yanlışlık var,
          itiraz etmek istiyorum]
      - name: KalanKullanim
        phrases: [Kalan internetim, Kaç dakikam kaldı, Kalan kullanım, Paketim ne zaman bitiyor]
        asks: [kac gb kaldi, internetim bitti mi, sms hakkım ne kadar, kullanımlarımı göster]
      - name: Tarife
        phrases: [Tarife değiştir, Paketler, Ek internet paketi, Daha ucuz tarife, Taahhüt yenileme]
        asks: [10 gb ek almak istiyorum, bana uygun paket önerin, öğrenci tarifesi varmı, tarifemi yükseltmek istiyorum]
      - name: Ariza
        phrases: [İnternet yok, Çekmiyor, Bağlantı kopuyor, İnternet çok yavaş, Arıza kaydı, Modem ışığı kırmızı]
        asks: [sabahtan beri bağlanamıyorum, evde şebeke sıfır, hız yerlerde, sürekli kesiliyor, arama yapamıyorum]
      - name: KayipHat
        phrases: [Telefonum çalındı, Hattımı kapat, SIM kartım kayboldu, Yedek SIM]
        asks: [telefonu takside unuttum hattı kapatın, yeni sim kart lazım, cüzdanla telefonumu çaldılar, sim bozuldu]
      - name: Yurtdisi
        phrases: [Yurt dışı kullanım, Yurt dışı paketi, Hattımı yurt dışına aç, Dolaşım ücretleri]
        asks: [haftaya Almanya'ya gidiyorum hattım çalışır mı, yurtdisinda internet ne kadar, İtalya'da arama ücreti]
      - name: Nakil
        phrases: [Adres değişikliği, İnternet nakli, Taşınıyorum, Nakil ücreti]
        asks: [yeni eve interneti aldırmak istiyorum, ay sonu taşınacağız, nakil kaç gün sürer]
      - name: Puk
        phrases: [PUK kodu, PIN kodumu unuttum, SIM kilitlendi]
        asks: [telefon puk istiyor, pini üç kere yanlış girdim, puk ogrenme]
    none: [hangi telefonu almalıyım, elektrik faturası, baz istasyonu zararlı mı, bayilik, peki tamam,
      instagram şifremi unuttum, beni kim aradı, hat, ekranım kırıldı, maç kaç kaç, hayır, staj başvurusu,
      şarjım çabuk bitiyor, bir dakika, Mustafa, televizyon kumandası, kredi çekmek istiyorum]
  - agents:
      - name: RandevuAl
        phrases: [Randevu almak istiyorum, Muayene randevusu, Kardiyolojiye randevu, Boş saat var mı,
          Doktora görünmek istiyorum]
        asks: [yarın göz doktoruna gelebilir miyim, oğlum için çocuk doktoru randevusu, randevu alcaktım,
          cuma günü dahiliyede yer var mı]
      - name: RandevuIptal
        phrases: [Randevumu iptal et, Randevuya gelemeyeceğim, İptal, Randevuyu sil]
        asks: [yarınki muayeneye gelemiyorum, randevumu iptal ettirmek istiyorum, vazgeçtim kaydımı silin]
      - name: RandevuDegistir
        phrases: [Randevumu ertele, Randevu saatini değiştir, Başka güne al, Tarihi değiştir]
        asks: [salı yerine perşembe olsun, randevuyu öğleden sonraya çekebilir miyiz, bir hafta ileri atalım]
      - name: RandevuSorgula
        phrases: [Randevum ne zaman, Randevularımı göster, Randevum var mı, Saat kaçtaydı]
        asks: [hangi gün gelecektim, randevu saatimi unuttum, kayıtlı randevularım neler]
      - name: Sonuc
        phrases: [Tahlil sonuçları, Sonucum çıktı mı, MR raporu, Kan tahlili sonucu, Raporumu gönder]
        asks: [dün kan vermiştim çıktı mı, röntgen sonucuna nerden bakarım, sonuclar ne zaman cikar,
          biyopsi raporum hazır mı]
      - name: Ucret
        phrases: [Muayene ücreti, Fiyat bilgisi, Ne kadar tutar, Ameliyat fiyatı, Check-up fiyatları]
        asks: [ultrason kaç para, doğum ücreti ne kadar, muayene kac tl]
      - name: Sigorta
        phrases: [SGK geçiyor mu, Anlaşmalı sigortalar, Özel sigorta, Tamamlayıcı sigorta]
        asks: [sigortam karşılar mı, emekliyim sgk anlaşmanız var mı, hangi sigortalarla çalışıyorsunuz]
      - name: Ulasim
        phrases: [Adresiniz, Nasıl gelirim, Otopark var mı, Konum, Hangi otobüs geçer]
        asks: [hastane nerede, metroya yakın mı, arabayı nereye bırakabilirim]
      - name: Ziyaret
        phrases: [Ziyaret saatleri, Refakatçi kuralları, Hasta ziyareti, Yoğun bakım ziyareti]
        asks: [babamı kaçta görebilirim, yanında bir kişi kalabilir mi, akşam ziyaretçi alıyor musunuz]
    none: [başım ağrıyor ne içeyim, nöbetçi eczane, hemşire alımı var mı, kan bağışı, sağ olun, doktor,
      grip bulaşıcı mı, kuaför randevusu, kantinde ne var, 45 yaşındayım, ilaç fiyatları, evet, veteriner, wifi şifresi,
      doktorunuz çok iyiydi, diyet listesi, sonra yazarım]
  - agents:
      - name: SuFaturasi
        phrases: [su faturamı öde, su borcu sorgulama, su faturası ne kadar, abone borcum]
        asks: [suyun borcunu yatırmak istiyorum, bu ay su kaç lira geldi, odenmemis su faturam var mi]
      - name: SuKesintisi
        phrases: [sular kesik, su ne zaman gelecek, su kesintisi var mı, boru patladı]
        asks: [mahallede sabahtan beri su akmıyor, sokakta su fışkırıyor, musluktan su gelmiyor, kesinti kaçta biter]
      - name: Cop
        phrases: [çöpler alınmadı, çöp konteyneri istiyorum, eski eşya toplama, moloz atığı, geri dönüşüm kutusu]
        asks: [üç gündür çöp arabası geçmiyor, eski koltuğu nereye atayım, konteyner taşmış kokuyor]
      - name: Yol
        phrases: [yolda çukur var, kaldırım bozuk, asfalt talebi, sokak lambası yanmıyor]
        asks: [evin önündeki yol delik deşik, sokağımız gece kapkaranlık, kaldırım taşları sökülmüş]
      - name: EmlakVergisi
        phrases: [emlak vergisi öde, vergi borcum, rayiç bedel, çevre temizlik vergisi]
        asks: [evin vergisi ne kadar, emlak vergisinin son günü ne zaman, rayic belgesi lazim]
      - name: Nikah
        phrases: [nikah başvurusu, evlilik için gerekli belgeler, nikah günü almak, nikah salonu ücreti]
        asks: [haziranda evleneceğiz ne yapmamız lazım, nikah için hangi evraklar isteniyor, salon boş mu 12 eylülde]
      - name: Hayvan
        phrases: [sokak köpekleri, yaralı kedi var, hayvan barınağı, kısırlaştırma, sahiplenme]
        asks: [parkta köpekler çocuklara saldırıyor, araba kediye çarptı yardım edin, barınaktan köpek almak istiyorum]
      - name: Yardim
        phrases: [sosyal yardım başvurusu, gıda kolisi, burs başvurusu, kömür yardımı, evde bakım]
        asks: [işsizim destek alabilir miyim, öğrencilere burs veriyor musunuz, erzak yardimi]
      - name: UlasimKarti
        phrases: [ulaşım kartı başvurusu, kartımı kaybettim, öğrenci kartı, karta para yükle, 65 yaş kartı]
        asks: [otobüs kartım kayıp, indirimli kart nasıl çıkar, kartıma bakiye yüklemek istiyorum]
      - name: Gurultu
        phrases: [gürültü şikayeti, zabıta çağır, seyyar satıcı şikayeti, kaldırım işgali]
        asks: [alttaki kafe gece yarısı müzik çalıyor, inşaat pazar günü de çalışıyor ses çok,
          dükkan masaları kaldırıma koymuş]
    none: [elektrikler kesik, pasaport randevusu, başkan kaç yaşında, doğalgaz aboneliği, oldu, trafik cezası sorgulama,
      belediye, konser ne zaman, işe girmek istiyorum, boşanma davası, su içmenin faydaları, Çamlık mahallesi,
      seçim sonuçları, kira ne kadar olmalı, bilmiyorum, okul kaydı, deprem oldu mu]
  - agents:
      - name: UcusAra
        phrases: [İstanbul'dan Van'a uçuş bul, uçak bileti almak istiyorum, yarın Antalya'ya sefer var mı,
          en ucuz bilet hangisi, gidiş dönüş bilet bak]
        asks: [cuma akşamı Trabzon'a iki kişilik yer lazım, Berlin'e direkt uçuş arıyorum,
          bayramda İzmir biletleri kaç para, haftaya Adana'ya uçmak istiyorum]
      - name: BiletIptal
        phrases: [biletimi iptal et, uçuşumu iptal etmek istiyorum, bilet iadesi, rezervasyonu sil]
        asks: [gidemeyeceğim biletin parasını geri alabilir miyim, dönüş uçuşunu iptal edin, rezervasyonumdan vazgeçtim]
      - name: BiletDegistir
        phrases: [uçuş tarihini değiştir, biletimi ertele, daha erken uçuşa geç, bileti açığa al]
        asks: [uçuşumu pazara kaydırabilir miyiz, sabah yerine akşam uçağına binmek istiyorum,
          bilet saatini degistirmek istiyorum]
      - name: UcusDurumu
        phrases: [uçağım rötarlı mı, uçuş durumu, uçak indi mi, hangi kapıdan kalkıyor]
        asks: [214 sefer sayılı uçak zamanında mı, Ankara uçağı kaçta iner, gecikme var mı]
      - name: CheckIn
        phrases: [online check-in yap, biniş kartımı gönder, koltuk seçmek istiyorum, check-in ne zaman açılır]
        asks: [cam kenarı istiyorum, biniş kartını nereden alırım, checkin yapamıyorum]
      - name: Bagaj
        phrases: [bagaj hakkım ne kadar, ek bagaj satın al, kabin bagajı ölçüleri, fazla kilo ücreti]
        asks: [kaç kilo götürebilirim, valiz için 10 kilo daha eklemek istiyorum, el çantası dahil mi]
      - name: KayipBagaj
        phrases: [valizim kayboldu, bagajım çıkmadı, bavulum hasar gördü, uçakta eşyamı unuttum]
        asks: [bantta çantam yoktu, valizin tekerleği kırılmış, koltukta tabletim kaldı]
      - name: OtelBul
        phrases: [otel bul, Bodrum'da kalacak yer, iki gecelik oda ayırt, denize yakın pansiyon]
        asks: [Kapadokya'da uygun bir otel arıyorum, üç kişilik oda lazım, merkezde konaklama önerir misin]
      - name: AracKirala
        phrases: [araba kirala, kiralık araç fiyatları, havalimanında araç teslimi]
        asks: [üç günlüğüne otomatik araba lazım, Dalaman'da oto kiralama, minibüs kiralamak istiyorum]
      - name: Mil
        phrases: [mil bakiyem, millerimi kullan, puanlarım yüklenmedi, üyelik statüm]
        asks: [kaç milim birikmiş, son uçuşun milleri gelmedi, puanla bilet alınıyor mu]
    none: [vize gerekiyor mu, tren saatleri, pilot olmak istiyorum, uçaklar nasıl uçar, Roma'da ne yenir, olur,
      euro kuru, uçak korkusu, bilet, sinema bileti al, pasaportum kayboldu, iki kişi, arabamı satmak istiyorum,
      orada hava nasıl, emin değilim, restoranda masa ayırt, valiz markası öner]
